// The Tomont block and the Reduce block, which differ only in their units. Each takes count_i
// polynomials of any signed coefficients from memory A to memory B, four coefficients a cycle.
//   Tomont: x * R mod q, on four Fqmuls     Reduce: x mod q, on four Barrett units
`default_nettype none

module pq_meter_sweep
  import pq_meter_pkg::*;
#(
  parameter bit ToMontgomery = 0
) (
  input  wire            clk_i,
  input  wire            rst_i,
  input  wire            start_i,
  input  wire [2:0]      count_i,
  output logic           done_o,
  output request_t       request_o,
  input  wire response_t response_i
);

  logic [8:0] step, write_step;
  logic write, unused_response;
  residue_t [3:0] results;

  pq_meter_walk #(.Latency(ReadLatency + UnitLatency)) u_walk (
    .clk_i,
    .rst_i,
    .start_i,
    .last_i      ({count_i, 6'd0} - 9'd1),
    .step_o      (step),
    .write_o     (write),
    .write_step_o(write_step),
    .done_o
  );

  assign results = ToMontgomery ? response_i.fqmul[3:0] : response_i.barrett;
  assign unused_response = ^response_i;

  always_comb begin
    request_o = '0;
    for (int port = 0; port < 2; port++) begin
      request_o.a[port].address = {step, 1'(port)};
      request_o.b[port] = {
        write, write_step, 1'(port), word_of(results[2*port], results[2*port+1])
      };
    end
    for (int unit = 0; unit < 4; unit++) begin
      if (ToMontgomery) request_o.fqmul[unit] = {lifted(response_i.a[unit/2][unit%2]), RSquared};
      else request_o.barrett[unit] = lifted(response_i.a[unit/2][unit%2]);
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  count_fits_the_memory: assume property (start_i |-> count_i inside {[1 : 4]});
`endif

endmodule

`default_nettype wire

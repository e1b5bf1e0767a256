// The DMA's side of pq_kyber_meter, and the timer. It loads a packet into memory A, starts a block,
// and sends memory B back. pq_kyber_meter.sv has the packets' format.
`default_nettype none

module pq_meter_stream
  import pq_meter_pkg::*;
(
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [31:0] in_data_i,
  input  wire         in_last_i,
  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [31:0] out_data_o,
  output logic        out_last_o,
  output logic        error_o,
  output logic [15:0] timer_o,
  output logic [ 2:0] operation_o,
  output logic [ 2:0] count_o,
  output logic        start_o,
  output logic        working_o,
  input  wire         done_i,
  output port_t       load_o,
  output logic [ 9:0] unload_address_o,
  input  wire  [31:0] unload_data_i
);

  typedef enum logic [2:0] {Header, Load, Start, Work, Fetch, Unload} phase_e;

  phase_e phase_q;
  logic [9:0] index_q, last_in, last_out, last_of_vector;
  logic takes, gives, is_bad_header;

  assign last_of_vector = {count_o, 7'd0} - 10'd1;
  assign last_out = operation_o == Keccak ? 10'd49 : operation_o == Mac ? 10'd127 : last_of_vector;
  assign last_in = operation_o == Mac ? {last_of_vector[8:0], 1'b1} : last_out;
  assign is_bad_header = in_data_i[7:0] > 8'(Keccak) || !(in_data_i[31:8] inside {[1 : 4]});

  assign in_ready_o = phase_q inside {Header, Load};
  assign takes = in_valid_i && in_ready_o;
  assign load_o = {takes && phase_q == Load, index_q, in_data_i};
  assign start_o = phase_q == Start && !error_o;
  assign working_o = phase_q inside {Start, Work};
  assign out_valid_o = phase_q == Unload;
  assign gives = out_valid_o && out_ready_i;
  assign unload_address_o = index_q + 10'(gives);
  assign out_data_o = error_o ? '1 : unload_data_i;
  assign out_last_o = error_o || index_q == last_out;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      phase_q <= Header;
      error_o <= 1'b0;
      timer_o <= '0;
    end else begin
      if (working_o) timer_o <= timer_o + 1'b1;
      case (phase_q)
        Header:
        if (takes) begin
          {count_o, operation_o} <= {in_data_i[10:8], in_data_i[2:0]};
          error_o <= is_bad_header || in_last_i;
          index_q <= '0;
          timer_o <= '0;
          phase_q <= in_last_i ? Start : Load;
        end
        Load:
        if (takes) begin
          index_q <= in_last_i ? '0 : index_q + 1'b1;
          if (in_last_i != (index_q == last_in)) error_o <= 1'b1;
          if (in_last_i) phase_q <= Start;
        end
        Start: phase_q <= error_o ? Unload : Work;
        Work: if (done_i) phase_q <= Fetch;
        Fetch: phase_q <= Unload;
        default:
        if (gives) begin
          index_q <= unload_address_o;
          if (out_last_o) phase_q <= Header;
        end
      endcase
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  done_follows_start: assume property (done_i |-> phase_q == Work);
  timer_never_overflows: assert property (working_o |-> timer_o != '1);
  output_waits: assert property (
      out_valid_o && !out_ready_i |=> out_valid_o && $stable({out_last_o, out_data_o}));
`endif

endmodule

`default_nettype wire

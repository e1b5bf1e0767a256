// SampleInBall (FIPS 204, Algorithm 29): the challenge c, with tau coefficients of 1 or -1.
// start_i takes tau. A byte enters in each cycle: the first eight are the signs, and each later one
// is a place j, which is dropped if it is above i. Then the 256 coefficients leave, modulo q, and
// done_o stays high. empty_o says that more bytes are needed.
`default_nettype none

module pq_ball (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         start_i,
  input  wire  [ 6:0] tau_i,
  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [ 7:0] in_data_i,
  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [22:0] out_data_o,
  output logic        empty_o,
  output logic        done_o
);

  localparam logic [22:0] Q = 23'd8380417;

  typedef enum logic [1:0] {Done, Signs, Places, Unload} phase_e;

  phase_e phase_q;
  logic [255:0][1:0] c_q;
  logic [63:0] signs_q;
  logic [7:0] i_q, read_at;
  logic [2:0] sign_bytes_q;
  logic nonzero, negative, places;

  assign read_at = phase_q == Unload ? i_q : in_data_i;
  assign {nonzero, negative} = c_q[read_at];
  assign places = phase_q == Places && in_valid_i && in_data_i <= i_q;
  assign in_ready_o = phase_q inside {Signs, Places};
  assign out_valid_o = phase_q == Unload;
  assign out_data_o = !nonzero ? '0 : negative ? Q - 1'b1 : 23'd1;
  assign empty_o = in_ready_o;
  assign done_o = phase_q == Done;

  // i stays above 127, since tau is at most 64.
  for (genvar at = 0; at < 256; at++) begin : g_place
    always_ff @(posedge clk_i) begin
      if (start_i) c_q[at] <= '0;
      else if (places && in_data_i == at) c_q[at] <= {1'b1, signs_q[0]};
      else if (places && at > 127 && i_q == at) c_q[at] <= {nonzero, negative};
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      phase_q <= rst_i ? Done : Signs;
      i_q <= -8'(tau_i);
      sign_bytes_q <= '0;
    end else if (phase_q == Signs && in_valid_i) begin
      signs_q <= {in_data_i, signs_q[63:8]};
      sign_bytes_q <= sign_bytes_q + 1'b1;
      if (&sign_bytes_q) phase_q <= Places;
    end else if (places || (out_valid_o && out_ready_i)) begin
      signs_q <= signs_q >> 1;
      i_q <= i_q + 1'b1;
      if (&i_q) phase_q <= places ? Unload : Done;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  tau_fits_the_signs: assume property (start_i |-> tau_i inside {[1 : 64]});
  output_waits: assert property (
      out_valid_o && !out_ready_i && !start_i |=> out_valid_o && $stable(out_data_o));
`endif

endmodule

`default_nettype wire

// The loop of RejBoundedPoly (FIPS 204, Algorithms 31 and 15). In each cycle it judges half a byte:
// that becomes a value from -eta to eta, modulo q, or is dropped. How many are dropped shows in the
// time, but says nothing of those that are kept.
//
// start_i takes eta, 2 or 4, and how many values are wanted; done_o is high once they have left.
// empty_o says that more bytes are needed.
`default_nettype none

module pq_bounded (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         start_i,
  input  wire  [ 2:0] eta_i,
  input  wire  [ 8:0] wanted_i,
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

  logic [8:0] wanted_q;
  logic [3:0] b, eta_q, below_eta;
  logic has_room, has_bits, fits;

  pq_bit_buffer #(.InBits(8), .OutBits(4)) u_bits (
    .clk_i,
    .clear_i    (rst_i || start_i),
    .in_valid_i (in_valid_i && in_ready_o),
    .in_ready_o (has_room),
    .in_data_i,
    .take_i     (3'd4),
    .out_valid_o(has_bits),
    .out_ready_i(!done_o && (out_ready_i || !fits)),
    .out_data_o (b)
  );

  assign fits = b < (eta_q == 4'd2 ? 4'd15 : 4'd9);
  assign below_eta = eta_q != 4'd2 || b < 4'd5 ? b : b - (b < 4'd10 ? 4'd5 : 4'd10);
  assign out_data_o = 23'(eta_q) - 23'(below_eta) + (below_eta > eta_q ? Q : '0);
  assign out_valid_o = has_bits && fits && !done_o;
  assign in_ready_o = has_room && !done_o;
  assign empty_o = !has_bits;
  assign done_o = wanted_q == '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) {eta_q, wanted_q} <= '0;
    else if (start_i) {eta_q, wanted_q} <= {1'b0, eta_i, wanted_i};
    else if (out_valid_o && out_ready_i) wanted_q <= wanted_q - 1'b1;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  eta_exists: assume property (start_i |-> eta_i inside {2, 4});
  output_is_small: assert property (
      out_valid_o |-> out_data_o inside {[0 : 23'(eta_q)], [Q - 23'(eta_q) : Q - 1'b1]});
  output_waits: assert property (
      out_valid_o && !out_ready_i && !start_i |=> out_valid_o && $stable(out_data_o));
`endif

endmodule

`default_nettype wire

// x_i modulo Q, with no clock. The estimated quotient is at most one too small.
module barrett_reduce (
  input  wire  [23:0] x_i,
  output logic [11:0] r_o
);

  localparam logic [12:0] Q = 3329;  // variant: q
  // floor(2^24 / Q)
  localparam logic [36:0] Reciprocal = 5039;  // variant: reciprocal

  wire [12:0] rest = x_i[12:0] - 13'(37'(x_i) * Reciprocal >> 24) * Q;
  assign r_o = 12'(rest >= Q ? rest - Q : rest);

endmodule

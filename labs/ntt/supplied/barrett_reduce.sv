// pqlab's stand-in for the lab barrett. It is a netlist, which Yosys wrote.
module barrett_reduce (
  input wire [23:0] x_i,
  output wire [11:0] r_o
);
  localparam int Q = 3329;  // variant: q
  if (Q == 3329) begin : g_3329
    barrett_reduce_3329 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 769) begin : g_769
    barrett_reduce_769 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 257) begin : g_257
    barrett_reduce_257 netlist (.x_i(x_i), .r_o(r_o));
  end
endmodule

module barrett_reduce_3329(x_i, r_o);
  input [23:0] x_i;
  wire [23:0] x_i;
  output [11:0] r_o;
  wire [11:0] r_o;
  wire [36:0] _00_;
  wire [12:0] _01_;
  wire [12:0] _02_;
  wire _03_;
  wire [12:0] _04_;
  wire [12:0] _05_;
  assign _00_ = { 13'h0000, x_i } * 37'h00000013af;
  assign _01_ = _00_[36:24] * 13'h0d01;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0d01;
  assign _03_ = _05_ >= 13'h0d01;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
endmodule

module barrett_reduce_769(x_i, r_o);
  input [23:0] x_i;
  wire [23:0] x_i;
  output [11:0] r_o;
  wire [11:0] r_o;
  wire [36:0] _00_;
  wire [12:0] _01_;
  wire [12:0] _02_;
  wire _03_;
  wire [12:0] _04_;
  wire [12:0] _05_;
  assign _00_[36:3] = 34'({ 13'h0000, x_i } * 34'h000000aa7);
  assign _01_ = _00_[36:24] * 13'h0301;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0301;
  assign _03_ = _05_ >= 13'h0301;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
  assign _00_[2:0] = 3'h0;
endmodule

module barrett_reduce_257(x_i, r_o);
  input [23:0] x_i;
  wire [23:0] x_i;
  output [11:0] r_o;
  wire [11:0] r_o;
  wire [36:0] _00_;
  wire [12:0] _01_;
  wire [12:0] _02_;
  wire _03_;
  wire [12:0] _04_;
  wire [12:0] _05_;
  assign _00_[36:8] = 29'({ 13'h0000, x_i } * 29'h000000ff);
  assign _01_ = _00_[36:24] * 13'h0101;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0101;
  assign _03_ = _05_ >= 13'h0101;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
  assign _00_[7:0] = 8'h00;
endmodule

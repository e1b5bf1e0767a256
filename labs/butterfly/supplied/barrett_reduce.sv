// pqlab's stand-in for the lab barrett. It is a netlist, which Yosys wrote.
module barrett_reduce (
  input wire [23:0] x_i,
  output wire [11:0] r_o
);
  localparam int Q = 3329;  // variant: q
  if (Q == 3329) begin : g_3329
    barrett_reduce_3329 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 2689) begin : g_2689
    barrett_reduce_2689 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 2753) begin : g_2753
    barrett_reduce_2753 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 3041) begin : g_3041
    barrett_reduce_3041 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 3137) begin : g_3137
    barrett_reduce_3137 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 3457) begin : g_3457
    barrett_reduce_3457 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 3617) begin : g_3617
    barrett_reduce_3617 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 3793) begin : g_3793
    barrett_reduce_3793 netlist (.x_i(x_i), .r_o(r_o));
  end
  if (Q == 4001) begin : g_4001
    barrett_reduce_4001 netlist (.x_i(x_i), .r_o(r_o));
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

module barrett_reduce_2689(x_i, r_o);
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
  assign _00_ = { 13'h0000, x_i } * 37'h000000185f;
  assign _01_ = _00_[36:24] * 13'h0a81;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0a81;
  assign _03_ = _05_ >= 13'h0a81;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
endmodule

module barrett_reduce_2753(x_i, r_o);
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
  assign _00_[36:1] = 36'({ 13'h0000, x_i } * 36'h000000be7);
  assign _01_ = _00_[36:24] * 13'h0ac1;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0ac1;
  assign _03_ = _05_ >= 13'h0ac1;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
  assign _00_[0] = 1'h0;
endmodule

module barrett_reduce_3041(x_i, r_o);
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
  assign _00_ = { 13'h0000, x_i } * 37'h000000158d;
  assign _01_ = _00_[36:24] * 13'h0be1;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0be1;
  assign _03_ = _05_ >= 13'h0be1;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
endmodule

module barrett_reduce_3137(x_i, r_o);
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
  assign _00_[36:2] = 35'({ 13'h0000, x_i } * 35'h000000539);
  assign _01_ = _00_[36:24] * 13'h0c41;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0c41;
  assign _03_ = _05_ >= 13'h0c41;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
  assign _00_[1:0] = 2'h0;
endmodule

module barrett_reduce_3457(x_i, r_o);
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
  assign _00_ = { 13'h0000, x_i } * 37'h00000012f5;
  assign _01_ = _00_[36:24] * 13'h0d81;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0d81;
  assign _03_ = _05_ >= 13'h0d81;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
endmodule

module barrett_reduce_3617(x_i, r_o);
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
  assign _00_[36:1] = 36'({ 13'h0000, x_i } * 36'h00000090f);
  assign _01_ = _00_[36:24] * 13'h0e21;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0e21;
  assign _03_ = _05_ >= 13'h0e21;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
  assign _00_[0] = 1'h0;
endmodule

module barrett_reduce_3793(x_i, r_o);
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
  assign _00_ = { 13'h0000, x_i } * 37'h0000001147;
  assign _01_ = _00_[36:24] * 13'h0ed1;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0ed1;
  assign _03_ = _05_ >= 13'h0ed1;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
endmodule

module barrett_reduce_4001(x_i, r_o);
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
  assign _00_ = { 13'h0000, x_i } * 37'h0000001061;
  assign _01_ = _00_[36:24] * 13'h0fa1;
  assign _05_ = x_i[12:0] - _01_;
  assign _02_ = _05_ - 13'h0fa1;
  assign _03_ = _05_ >= 13'h0fa1;
  assign { _04_[12], r_o } = _03_ ? _02_ : _05_;
  assign _04_[11:0] = r_o;
endmodule

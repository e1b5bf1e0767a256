// pqlab's stand-in for the lab butterfly. It is a netlist, which Yosys wrote.
module butterfly (
  input wire clk_i,
  input wire rst_i,
  input wire valid_i,
  input wire [11:0] a_i,
  input wire [11:0] b_i,
  input wire [11:0] zeta_i,
  output wire valid_o,
  output wire [11:0] a_o,
  output wire [11:0] b_o
);
  localparam int Q = 3329;  // variant: q
  if (Q == 3329) begin : g_3329
    butterfly_3329 netlist (.clk_i(clk_i), .rst_i(rst_i), .valid_i(valid_i), .a_i(a_i), .b_i(b_i), .zeta_i(zeta_i), .valid_o(valid_o), .a_o(a_o), .b_o(b_o));
  end
  if (Q == 769) begin : g_769
    butterfly_769 netlist (.clk_i(clk_i), .rst_i(rst_i), .valid_i(valid_i), .a_i(a_i), .b_i(b_i), .zeta_i(zeta_i), .valid_o(valid_o), .a_o(a_o), .b_o(b_o));
  end
  if (Q == 257) begin : g_257
    butterfly_257 netlist (.clk_i(clk_i), .rst_i(rst_i), .valid_i(valid_i), .a_i(a_i), .b_i(b_i), .zeta_i(zeta_i), .valid_o(valid_o), .a_o(a_o), .b_o(b_o));
  end
endmodule

module butterfly_3329(a_i, b_i, clk_i, rst_i, valid_i, zeta_i, valid_o, a_o, b_o);
  input [11:0] a_i;
  wire [11:0] a_i;
  input [11:0] b_i;
  wire [11:0] b_i;
  input clk_i;
  wire clk_i;
  input rst_i;
  wire rst_i;
  input valid_i;
  wire valid_i;
  input [11:0] zeta_i;
  wire [11:0] zeta_i;
  output valid_o;
  wire valid_o;
  output [11:0] a_o;
  reg [11:0] a_o;
  output [11:0] b_o;
  reg [11:0] b_o;
  wire [36:0] _00_;
  wire [12:0] _01_;
  wire [23:0] _02_;
  wire [12:0] _03_;
  wire _04_;
  wire [12:0] _05_;
  wire [11:0] _06_;
  wire [11:0] _07_;
  wire _08_;
  wire [11:0] _09_;
  wire [12:0] _10_;
  wire [12:0] _11_;
  wire _12_;
  wire [12:0] _13_;
  wire [12:0] _14_;
  reg [12:0] _15_;
  reg [12:0] _16_;
  reg [12:0] _17_;
  reg [11:0] _18_;
  reg [23:0] _19_;
  reg [47:0] _20_;
  wire [4:0] _21_;
  assign _00_ = { 13'h0000, _19_ } * 37'h00000013af;
  assign _01_ = _16_ * 13'h0d01;
  assign _14_ = { 1'h0, _20_[47:36] } + { 1'h0, _18_ };
  assign _10_ = _17_ - _01_;
  assign _02_ = { 12'h000, zeta_i } * { 12'h000, b_i };
  assign _03_ = _14_ - 13'h0d01;
  assign _04_ = _14_ < 13'h0d01;
  assign _05_ = _04_ ? _14_ : _03_;
  assign _06_ = _20_[47:36] - _18_;
  assign _07_ = _06_ + 12'hd01;
  assign _08_ = _20_[47:36] < _18_;
  assign _09_ = _08_ ? _07_ : _06_;
  assign _11_ = _15_ - 13'h0d01;
  assign _12_ = _15_ >= 13'h0d01;
  assign _13_ = _12_ ? _11_ : _15_;
  reg [4:0] _37_;
  always @(posedge clk_i)
    if (rst_i) _37_ <= 5'h00;
    else _37_ <= { valid_i, _21_[4:1] };
  assign { _21_[4:1], valid_o } = _37_;
  always @(posedge clk_i)
    a_o <= _05_[11:0];
  always @(posedge clk_i)
    b_o <= _09_;
  always @(posedge clk_i)
    _16_ <= _00_[36:24];
  always @(posedge clk_i)
    _18_ <= _13_[11:0];
  always @(posedge clk_i)
    _15_ <= _10_;
  always @(posedge clk_i)
    _17_ <= _19_[12:0];
  always @(posedge clk_i)
    _19_ <= _02_;
  always @(posedge clk_i)
    _20_ <= { _20_[35:0], a_i };
  assign _21_[0] = valid_o;
endmodule

module butterfly_769(a_i, b_i, clk_i, rst_i, valid_i, zeta_i, valid_o, a_o, b_o);
  input [11:0] a_i;
  wire [11:0] a_i;
  input [11:0] b_i;
  wire [11:0] b_i;
  input clk_i;
  wire clk_i;
  input rst_i;
  wire rst_i;
  input valid_i;
  wire valid_i;
  input [11:0] zeta_i;
  wire [11:0] zeta_i;
  output valid_o;
  wire valid_o;
  output [11:0] a_o;
  reg [11:0] a_o;
  output [11:0] b_o;
  reg [11:0] b_o;
  wire [38:0] _00_;
  wire [10:0] _01_;
  wire [23:0] _02_;
  wire [12:0] _03_;
  wire _04_;
  wire [12:0] _05_;
  wire [11:0] _06_;
  wire [11:0] _07_;
  wire _08_;
  wire [10:0] _09_;
  wire [11:0] _10_;
  wire [10:0] _11_;
  wire _12_;
  wire [10:0] _13_;
  wire [12:0] _14_;
  reg [10:0] _15_;
  reg [10:0] _16_;
  reg [10:0] _17_;
  reg [9:0] _18_;
  reg [23:0] _19_;
  reg [47:0] _20_;
  wire [4:0] _21_;
  assign _00_[38:3] = 36'({ 15'h0000, _19_ } * 36'h000000aa7);
  assign _01_ = _16_ * 11'h301;
  assign _14_ = { 1'h0, _20_[47:36] } + { 3'h0, _18_ };
  assign _09_ = _17_ - _01_;
  assign _02_ = { 12'h000, zeta_i } * { 12'h000, b_i };
  assign _03_ = _14_ - 13'h0301;
  assign _04_ = _14_ < 13'h0301;
  assign _05_ = _04_ ? _14_ : _03_;
  assign _06_ = _20_[47:36] - { 2'h0, _18_ };
  assign _07_ = _06_ + 12'h301;
  assign _08_ = _20_[47:36] < { 2'h0, _18_ };
  assign _11_ = _15_ - 11'h301;
  assign _10_ = _08_ ? _07_ : _06_;
  assign _12_ = _15_ >= 11'h301;
  assign _13_ = _12_ ? _11_ : _15_;
  reg [4:0] _37_;
  always @(posedge clk_i)
    if (rst_i) _37_ <= 5'h00;
    else _37_ <= { valid_i, _21_[4:1] };
  assign { _21_[4:1], valid_o } = _37_;
  always @(posedge clk_i)
    a_o <= _05_[11:0];
  always @(posedge clk_i)
    b_o <= _10_;
  always @(posedge clk_i)
    _16_ <= _00_[34:24];
  always @(posedge clk_i)
    _18_ <= _13_[9:0];
  always @(posedge clk_i)
    _15_ <= _09_;
  always @(posedge clk_i)
    _17_ <= _19_[10:0];
  always @(posedge clk_i)
    _19_ <= _02_;
  always @(posedge clk_i)
    _20_ <= { _20_[35:0], a_i };
  assign _00_[2:0] = 3'h0;
  assign _21_[0] = valid_o;
endmodule

module butterfly_257(a_i, b_i, clk_i, rst_i, valid_i, zeta_i, valid_o, a_o, b_o);
  input [11:0] a_i;
  wire [11:0] a_i;
  input [11:0] b_i;
  wire [11:0] b_i;
  input clk_i;
  wire clk_i;
  input rst_i;
  wire rst_i;
  input valid_i;
  wire valid_i;
  input [11:0] zeta_i;
  wire [11:0] zeta_i;
  output valid_o;
  wire valid_o;
  output [11:0] a_o;
  reg [11:0] a_o;
  output [11:0] b_o;
  reg [11:0] b_o;
  wire [39:0] _00_;
  wire [9:0] _01_;
  wire [23:0] _02_;
  wire [12:0] _03_;
  wire _04_;
  wire [12:0] _05_;
  wire [11:0] _06_;
  wire [11:0] _07_;
  wire _08_;
  wire [9:0] _09_;
  wire [11:0] _10_;
  wire [9:0] _11_;
  wire _12_;
  wire [9:0] _13_;
  wire [12:0] _14_;
  reg [9:0] _15_;
  reg [9:0] _16_;
  reg [9:0] _17_;
  reg [8:0] _18_;
  reg [23:0] _19_;
  reg [47:0] _20_;
  wire [4:0] _21_;
  assign _00_[39:8] = 32'({ 16'h0000, _19_ } * 32'd255);
  assign _01_ = _16_ * 10'h101;
  assign _14_ = { 1'h0, _20_[47:36] } + { 4'h0, _18_ };
  assign _09_ = _17_ - _01_;
  assign _02_ = { 12'h000, zeta_i } * { 12'h000, b_i };
  assign _03_ = _14_ - 13'h0101;
  assign _04_ = _14_ < 13'h0101;
  assign _05_ = _04_ ? _14_ : _03_;
  assign _06_ = _20_[47:36] - { 3'h0, _18_ };
  assign _07_ = _06_ + 12'h101;
  assign _08_ = _20_[47:36] < { 3'h0, _18_ };
  assign _11_ = _15_ - 10'h101;
  assign _10_ = _08_ ? _07_ : _06_;
  assign _12_ = _15_ >= 10'h101;
  assign _13_ = _12_ ? _11_ : _15_;
  reg [4:0] _37_;
  always @(posedge clk_i)
    if (rst_i) _37_ <= 5'h00;
    else _37_ <= { valid_i, _21_[4:1] };
  assign { _21_[4:1], valid_o } = _37_;
  always @(posedge clk_i)
    a_o <= _05_[11:0];
  always @(posedge clk_i)
    b_o <= _10_;
  always @(posedge clk_i)
    _16_ <= _00_[33:24];
  always @(posedge clk_i)
    _18_ <= _13_[8:0];
  always @(posedge clk_i)
    _15_ <= _09_;
  always @(posedge clk_i)
    _17_ <= _19_[9:0];
  always @(posedge clk_i)
    _19_ <= _02_;
  always @(posedge clk_i)
    _20_ <= { _20_[35:0], a_i };
  assign _00_[7:0] = 8'h00;
  assign _21_[0] = valid_o;
endmodule

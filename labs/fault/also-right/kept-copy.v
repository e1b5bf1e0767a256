// The verdict is stored twice, and an attribute keeps synthesis from merging the copies.
module hard_check (input clk_i, rst_i, valid_i, input [7:0] given_i, rebuilt_i, output valid_o, accept_o);
  wire [1:0] v, a;
  (* dont_touch = "true" *) reg [1:0] verdict, copy;
  plain_check one (clk_i, rst_i, valid_i, given_i, rebuilt_i, v[0], a[0]);
  plain_check two (clk_i, rst_i, valid_i, given_i, rebuilt_i, v[1], a[1]);
  always @(posedge clk_i) {verdict, copy} <= {2{&v && !rst_i, &a}};
  assign {valid_o, accept_o} = verdict & copy;
endmodule

// One whole butterfly a cycle, on an array of its own, with no wait for a read.
module ntt (input clk_i, rst_i, write_i, input [7:0] index_i, input [11:0] data_i,
            output [11:0] data_o, input start_i, output logic done_o);
  logic [11:0] f[256], zeta[128];
  logic [2:0] log_len;
  logic [6:0] number;
  initial
    for (int i = 0, power = 1; i < 128; i++, power = power * 17 % 3329)
      zeta[{i[0], i[1], i[2], i[3], i[4], i[5], i[6]}] = 12'(power);

  wire [7:0] len = 8'd1 << log_len;
  wire [7:0] j = 8'(number) + (8'(number) & -len);
  wire [31:0] t = zeta[{1'b1, number} >> log_len] * f[j+len] % 3329;
  assign data_o = f[index_i];

  always_ff @(posedge clk_i)
    if (rst_i) {log_len, done_o} <= 0;
    else if (start_i) {log_len, number, done_o} <= {3'd7, 7'd0, 1'b0};
    else if (log_len != 0) begin
      f[j] <= 12'((f[j] + t) % 3329);
      f[j+len] <= 12'((f[j] + 3329 - t) % 3329);
      number <= number + 1;
      if (&number) {log_len, done_o} <= {log_len - 3'd1, log_len == 1};
    end else if (write_i) f[index_i] <= data_i;
endmodule

// The design under test in the lab find-the-bugs. Bug = 0 is correct.
module mod_add #(
  parameter int Bug     = 0,
  parameter int Latency = 2
) (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         valid_i,
  input  wire         subtract_i,
  input  wire  [11:0] a_i,
  input  wire  [11:0] b_i,
  output logic        valid_o,
  output logic [11:0] r_o
);

  localparam logic [12:0] Q = 3329;

  logic [Latency:0] valid;
  logic [Latency:0][11:0] results;
  logic [12:0] sum;
  logic [4:0] run_q;
  logic subtract, last_subtract_q, last_valid_o_q;
  logic started_q = 1'b0;

  always_comb begin
    subtract = Bug == 5 && run_q != 0 ? last_subtract_q : subtract_i;
    sum = subtract ? 13'(a_i) + Q - 13'(b_i) : 13'(a_i) + 13'(b_i);
    if (Bug == 2 && !subtract) sum[12] = 1'b0;
    results[0] = 12'(sum >= Q ? sum - Q : sum);
    if (Bug == 1 && subtract) results[0] = a_i - b_i;
    if (sum == Q && Bug == (subtract ? 4 : 3)) results[0] = 12'(Q);
    valid[0] = valid_i && !(Bug == 8 && run_q == 16);
  end

  always_ff @(posedge clk_i) begin
    results[Latency:1] <= results[Latency-1:0];
    valid[Latency:1] <= valid[Latency-1:0];
    last_subtract_q <= subtract_i;
    last_valid_o_q <= valid[Latency];
    run_q <= valid_i ? run_q + 5'(run_q != 31) : '0;
    if (rst_i) begin
      // Bug 7 clears junk at power-up, but not a result in the first stage.
      valid[Latency:1] <= Bug == 7 && run_q != 0 && started_q ? Latency'(2) : '0;
      last_valid_o_q <= 1'b0;
      run_q <= '0;
    end
  end

  always @(posedge clk_i) if (rst_i) started_q <= 1'b1;

  assign valid_o = valid[Latency] || (Bug == 6 && last_valid_o_q);
  assign r_o = results[Latency];

endmodule

// Stores a run's outputs at up to one a cycle, and later gives them out packed into bytes, with
// zeros after the last.
`default_nettype none

module pq_output_buffer #(
  parameter int Width   = 12,
  parameter int RowBits = 10
) (
  input  wire              clk_i,
  input  wire              clear_i,
  input  wire              valid_i,
  input  wire  [Width-1:0] data_i,
  output logic [RowBits:0] stored_o,
  output logic [     15:0] bytes_o,
  input  wire              read_i,
  output logic             byte_valid_o,
  input  wire              byte_ready_i,
  output logic [      7:0] byte_o
);

  localparam int Step = Width % 8 == 0 ? 8 : Width % 4 == 0 ? 4 : Width % 2 == 0 ? 2 : 1;
  localparam int Steps = Width / Step;
  localparam int StepBits = $clog2(Steps + 1);

  logic [Width-1:0] word;
  logic [Step-1:0] piece;
  logic [RowBits:0] row_q, row_d;
  logic [StepBits-1:0] step_q;
  logic [18:0] bits_q;
  logic [3:0] filled_q;
  logic shifts, word_ends;

  always_ff @(posedge clk_i) begin
    if (valid_i) {stored_o, bits_q} <= {stored_o + 1'b1, bits_q + 19'(Width)};
    // Starting at 7 rounds the bytes up.
    if (clear_i) {stored_o, bits_q} <= {(RowBits + 1)'(0), 19'd7};
  end

  pq_bank #(.Width(Width), .RowBits(RowBits)) u_memory (
    .clk_i,
    .write_i     (valid_i),
    .write_row_i (stored_o[RowBits-1:0]),
    .write_data_i(data_i),
    .read_row_i  (row_d[RowBits-1:0]),
    .read_data_o (word)
  );

  assign bytes_o = bits_q[18:3];
  assign byte_valid_o = filled_q == 4'(8 / Step);
  assign shifts = read_i && (!byte_valid_o || byte_ready_i);
  assign word_ends = shifts && step_q == StepBits'(Steps - 1);
  assign row_d = read_i ? row_q + (RowBits + 1)'(word_ends && row_q != stored_o) : '0;
  assign piece = row_q == stored_o ? '0 : word[Step*step_q+:Step];

  always_ff @(posedge clk_i) begin
    row_q <= row_d;
    if (shifts) begin
      byte_o <= 8'({piece, byte_o} >> Step);
      filled_q <= byte_valid_o ? 4'd1 : filled_q + 1'b1;
      step_q <= word_ends ? '0 : step_q + 1'b1;
    end
    if (!read_i) {filled_q, step_q} <= '0;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (clear_i);

  never_overflows: assume property (valid_i |-> !stored_o[RowBits]);
  stores_before_it_is_read: assume property (valid_i |-> !read_i);
  output_waits: assert property (
      read_i && byte_valid_o && !byte_ready_i |=> byte_valid_o && $stable(byte_o));
`endif

endmodule

`default_nettype wire

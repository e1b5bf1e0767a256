// Regroups a stream of bits, lowest first: InBits in at a time, and take_i out at a time. It is
// just large enough that a source which keeps up never leaves a cycle without output.
`default_nettype none

module pq_bit_buffer #(
  parameter  int InBits   = 8,
  parameter  int OutBits  = 6,
  localparam int TakeBits = $clog2(OutBits + 1)
) (
  input  wire                 clk_i,
  input  wire                 clear_i,
  input  wire                 in_valid_i,
  output logic                in_ready_o,
  input  wire  [  InBits-1:0] in_data_i,
  input  wire  [TakeBits-1:0] take_i,
  output logic                out_valid_o,
  input  wire                 out_ready_i,
  // The next OutBits bits, of which the low take_i are taken.
  output logic [ OutBits-1:0] out_data_o
);

  localparam int Capacity = InBits + 2 * OutBits - 1;
  localparam int CountBits = $clog2(Capacity + 1);

  logic [Capacity-1:0] bits_q, arriving;
  logic [CountBits-1:0] count_q, taken, left;

  assign in_ready_o = count_q <= CountBits'(Capacity - InBits);
  assign out_valid_o = count_q >= CountBits'(take_i);
  assign out_data_o = bits_q[OutBits-1:0];
  assign taken = out_valid_o && out_ready_i ? CountBits'(take_i) : '0;
  assign left = count_q - taken;
  assign arriving = Capacity'(in_data_i) << left;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      bits_q  <= '0;
      count_q <= '0;
    end else if (in_valid_i && in_ready_o) begin
      bits_q  <= bits_q >> taken | arriving;
      count_q <= left + CountBits'(InBits);
    end else begin
      bits_q  <= bits_q >> taken;
      count_q <= left;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (clear_i);

  take_fits: assume property (32'(take_i) <= OutBits);
  never_overflows: assert property (in_valid_i && in_ready_o |-> 32'(left) + InBits <= Capacity);
  spare_bits_are_zero: assert property (bits_q >> count_q == '0);
`endif

endmodule

`default_nettype wire

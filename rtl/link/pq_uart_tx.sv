// A UART transmitter, 8N1: a low start bit, eight data bits lowest first, and a high stop bit, each
// for divisor_i cycles. It takes the next byte in a frame's last cycle, so frames leave no gaps.
`default_nettype none

module pq_uart_tx (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire [19:0] divisor_i,
  input  wire        valid_i,
  output logic       ready_o,
  input  wire [ 7:0] data_i,
  output logic       line_o
);

  logic [8:0] frame_q;
  logic [3:0] bits_left_q;
  logic tick, accept;

  assign ready_o = bits_left_q == '0 || (bits_left_q == 4'd1 && tick);
  assign accept = valid_i && ready_o;
  assign line_o = frame_q[0];

  pq_baud u_baud (.clk_i, .restart_i(bits_left_q == '0), .divisor_i, .tick_o(tick));

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      frame_q <= '1;
      bits_left_q <= '0;
    end else if (accept) begin
      frame_q <= {data_i, 1'b0};
      bits_left_q <= 4'd10;
    end else if (tick && bits_left_q != '0) begin
      frame_q <= {1'b1, frame_q[8:1]};
      bits_left_q <= bits_left_q - 1'b1;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  start_bit_follows: assert property (accept |=> !line_o && !ready_o);
  is_ready_on_a_high_line: assert property (ready_o |-> line_o);
`endif

endmodule

`default_nettype wire

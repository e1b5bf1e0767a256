// A UART receiver, 8N1. The start bit's falling edge restarts the baud generator, and the line is
// then sampled in what should be the middle of each bit. After the stop bit's sample, valid_o is
// high for one cycle, with error_o too if that sample was low. A start bit that is over by its
// middle was a glitch, and is ignored.
`default_nettype none

module pq_uart_rx (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire  [19:0] divisor_i,
  input  wire         line_i,
  output logic        valid_o,
  output logic        error_o,
  output logic [ 7:0] data_o
);

  localparam logic [3:0] StartBit = 4'd0, StopBit = 4'd9;

  // Two flip-flops bring the line into our clock's domain, and a third finds its edges.
  logic [2:0] history_q;
  logic [3:0] bit_q;
  logic line, receiving_q, tick, sample;

  assign line = history_q[1];
  assign sample = receiving_q && tick;

  pq_baud #(.HalfFirst(1)) u_baud (.clk_i, .restart_i(!receiving_q), .divisor_i, .tick_o(tick));

  always_ff @(posedge clk_i) begin
    history_q <= {history_q[1:0], line_i};
    valid_o <= 1'b0;
    error_o <= 1'b0;
    if (rst_i) begin
      history_q <= '1;
      receiving_q <= 1'b0;
    end else if (!receiving_q) begin
      receiving_q <= history_q[2] && !line;
      bit_q <= StartBit;
    end else if (sample) begin
      bit_q <= bit_q + 1'b1;
      if (bit_q == StartBit) begin
        receiving_q <= !line;
      end else if (bit_q == StopBit) begin
        receiving_q <= 1'b0;
        valid_o <= 1'b1;
        error_o <= !line;
      end else begin
        data_o <= {line, data_o[7:1]};
      end
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  bit_exists: assert property (receiving_q |-> bit_q <= StopBit);
  valid_is_a_pulse: assert property (valid_o |=> !valid_o);
  error_comes_with_valid: assert property (error_o |-> valid_o);
`endif

endmodule

`default_nettype wire

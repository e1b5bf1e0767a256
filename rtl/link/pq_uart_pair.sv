// A transmitter wired to a receiver. Each has its own divisor: a receiver whose clock runs fast
// counts off a bit in fewer of the transmitter's cycles.
`default_nettype none

module pq_uart_pair (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire  [19:0] tx_divisor_i,
  input  wire  [19:0] rx_divisor_i,
  input  wire         valid_i,
  output logic        ready_o,
  input  wire  [ 7:0] data_i,
  output logic        valid_o,
  output logic        error_o,
  output logic [ 7:0] data_o
);

  logic line;

  pq_uart_tx u_tx (
    .clk_i,
    .rst_i,
    .divisor_i(tx_divisor_i),
    .valid_i,
    .ready_o,
    .data_i,
    .line_o   (line)
  );

  pq_uart_rx u_rx (
    .clk_i,
    .rst_i,
    .divisor_i(rx_divisor_i),
    .line_i   (line),
    .valid_o,
    .error_o,
    .data_o
  );

endmodule

`default_nettype wire

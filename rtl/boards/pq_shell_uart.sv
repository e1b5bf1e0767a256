// A UART for pq_shell. It holds one received byte; more that come while the shell is busy are lost.
`default_nettype none

module pq_shell_uart #(
  parameter int Divisor = 868
) (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        line_i,
  output logic       line_o,
  output logic       rx_valid_o,
  input  wire        rx_ready_i,
  output logic [7:0] rx_data_o,
  output logic       rx_garbled_o,
  input  wire        tx_valid_i,
  output logic       tx_ready_o,
  input  wire  [7:0] tx_data_i
);

  logic [7:0] received;
  logic has_byte;

  pq_uart_rx u_rx (
    .clk_i,
    .rst_i,
    .divisor_i(20'(Divisor)),
    .line_i,
    .valid_o  (has_byte),
    .error_o  (rx_garbled_o),
    .data_o   (received)
  );

  pq_uart_tx u_tx (
    .clk_i,
    .rst_i,
    .divisor_i(20'(Divisor)),
    .valid_i  (tx_valid_i),
    .ready_o  (tx_ready_o),
    .data_i   (tx_data_i),
    .line_o
  );

  always_ff @(posedge clk_i) begin
    if (has_byte) rx_data_o <= received;
    rx_valid_o <= !rst_i && (has_byte ? !rx_garbled_o : rx_valid_o && !rx_ready_i);
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  byte_waits_until_the_next: assert property (
      rx_valid_o && !rx_ready_i && !has_byte |=> rx_valid_o && $stable(rx_data_o));
  garbled_byte_is_dropped: assert property (rx_garbled_o |=> !rx_valid_o);
`endif

endmodule

`default_nettype wire

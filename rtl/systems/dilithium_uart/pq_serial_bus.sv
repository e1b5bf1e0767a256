// A UART that reads and writes a memory map of 24-bit words. A command is five bytes:
//   one byte: 0x80 for a write or 0 for a read, plus the bytes in a word, from 1 to 3
//   two bytes of address, and two that count the words
// Numbers go lowest byte first. A write's words follow its command, and a read's come back with no
// gaps. A first byte that is no command is ignored, and a framing error ends a command.
//
// notify_i between commands sends the word at NoticeAddress unasked, so the host need not poll.
`default_nettype none

module pq_serial_bus #(
  parameter logic [15:0] NoticeAddress = '0
) (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire  [19:0] divisor_i,
  input  wire         line_i,
  output logic        line_o,
  output logic        write_o,
  output logic [15:0] address_o,
  output logic [23:0] write_data_o,
  // One cycle after its address.
  input  wire  [23:0] read_data_i,
  input  wire         notify_i
);

  typedef enum logic [2:0] {Command, Range, Decide, Receive, Store, Fetch, Send} phase_e;

  phase_e phase_q;
  logic [15:0] count_q;
  logic [7:0] received;
  logic [1:0] size_q, byte_q;
  logic writes_q, has_byte, is_garbled, can_send, word_ends;

  pq_uart_rx u_rx (
    .clk_i,
    .rst_i,
    .divisor_i,
    .line_i,
    .valid_o(has_byte),
    .error_o(is_garbled),
    .data_o (received)
  );

  pq_uart_tx u_tx (
    .clk_i,
    .rst_i,
    .divisor_i,
    .valid_i(phase_q == Send),
    .ready_o(can_send),
    .data_i (8'(read_data_i >> 8 * byte_q)),
    .line_o
  );

  assign word_ends = byte_q == size_q - 1'b1;
  assign write_o = phase_q == Store;

  always_ff @(posedge clk_i) begin
    if (rst_i || is_garbled) begin
      phase_q <= Command;
    end else begin
      case (phase_q)
        Command: begin
          byte_q <= '0;
          {writes_q, size_q} <= {received[7], received[1:0]};
          if (has_byte && received[6:0] inside {[1 : 3]}) phase_q <= Range;
          if (notify_i) begin
            {writes_q, size_q, address_o, count_q} <= {1'b0, 2'd3, NoticeAddress, 16'd1};
            phase_q <= Decide;
          end
        end
        Range:
        if (has_byte) begin
          {count_q, address_o} <= {received, count_q, address_o[15:8]};
          byte_q <= byte_q + 1'b1;
          if (&byte_q) phase_q <= Decide;
        end
        Decide: begin
          {byte_q, write_data_o} <= '0;
          phase_q <= count_q == '0 ? Command : writes_q ? Receive : Send;
        end
        Receive:
        if (has_byte) begin
          write_data_o <= write_data_o | 24'(received) << 8 * byte_q;
          byte_q <= byte_q + 1'b1;
          if (word_ends) phase_q <= Store;
        end
        Send:
        if (can_send) begin
          byte_q <= byte_q + 1'b1;
          if (word_ends) phase_q <= Fetch;
        end
        default: begin
          address_o <= address_o + 1'b1;
          count_q <= count_q - 1'b1;
          phase_q <= Decide;
        end
      endcase
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  notice_is_between_commands: assume property (notify_i |-> phase_q == Command);
  byte_is_in_its_word: assert property (phase_q inside {Receive, Send} |-> byte_q < size_q);
  word_is_in_its_range: assert property (phase_q inside {Store, Fetch} |-> count_q != '0);
`endif

endmodule

`default_nettype wire

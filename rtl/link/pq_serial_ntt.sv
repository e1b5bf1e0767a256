// ML-KEM's NTT behind a UART. It receives a polynomial as ByteEncode12 packs it, 384 bytes with
// coefficients below q, transforms it, and sends the result the same way. It shows what the wire
// costs, and has no framing: bytes that arrive while it works are lost.
`default_nettype none

module pq_serial_ntt (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire [19:0] divisor_i,
  input  wire        line_i,
  output logic       line_o
);

  typedef enum logic [1:0] {Load, Start, Transform, Unload} phase_e;

  phase_e phase_q;
  logic [7:0] index_q, received, to_send;
  logic [11:0] unpacked, result;
  logic has_byte, has_coefficient, done, result_ready_q, has_room, can_send, sending, advance;
  logic unused_error, unused_ready, unused_busy;

  pq_uart_rx u_rx (
    .clk_i,
    .rst_i,
    .divisor_i,
    .line_i,
    .valid_o(has_byte),
    .error_o(unused_error),
    .data_o (received)
  );

  pq_bit_buffer #(.InBits(8), .OutBits(12)) u_unpack (
    .clk_i,
    .clear_i    (rst_i),
    .in_valid_i (has_byte && phase_q == Load),
    .in_ready_o (unused_ready),
    .in_data_i  (received),
    .take_i     (4'd12),
    .out_valid_o(has_coefficient),
    .out_ready_i(1'b1),
    .out_data_o (unpacked)
  );

  pq_ntt u_ntt (
    .clk_i,
    .rst_i,
    .start_i  (phase_q == Start),
    .inverse_i(1'b0),
    .busy_o   (unused_busy),
    .done_o   (done),
    .write_i  (has_coefficient),
    .index_i  (index_q),
    .data_i   (unpacked),
    .data_o   (result)
  );

  pq_bit_buffer #(.InBits(12), .OutBits(8)) u_pack (
    .clk_i,
    .clear_i    (rst_i),
    .in_valid_i (result_ready_q),
    .in_ready_o (has_room),
    .in_data_i  (result),
    .take_i     (4'd8),
    .out_valid_o(sending),
    .out_ready_i(can_send),
    .out_data_o (to_send)
  );

  pq_uart_tx u_tx (
    .clk_i,
    .rst_i,
    .divisor_i,
    .valid_i(sending),
    .ready_o(can_send),
    .data_i (to_send),
    .line_o
  );

  assign advance = has_coefficient || (result_ready_q && has_room);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      phase_q <= Load;
      index_q <= '0;
      result_ready_q <= 1'b0;
    end else begin
      // The memory answers one cycle after the index changes.
      result_ready_q <= phase_q == Unload && !advance;
      if (advance) index_q <= index_q + 1'b1;
      case (phase_q)
        Load: if (advance && &index_q) phase_q <= Start;
        Start: phase_q <= Transform;
        Transform: if (done) phase_q <= Unload;
        Unload: if (advance && &index_q) phase_q <= Load;
      endcase
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  no_byte_is_dropped: assert property (has_byte && phase_q == Load |-> u_unpack.in_ready_o);
  writes_only_while_loading: assert property (has_coefficient |-> phase_q == Load);
`endif

endmodule

`default_nettype wire

// What stands between a design and the bytes of a link. It answers each frame with one frame, and
// takes no byte meanwhile. docs/board-protocol.md has the frames and the LEDs.
//
// A run's inputs are all stored, and its CRC checked, before the design leaves reset. The design
// then runs at the full clock until it has given the outputs that were asked for, or until it has
// taken and given nothing for Watchdog cycles. The count is of the cycles with busy_i high.
//
// The shell must not be what limits the clock, so each wide comparison is made a cycle ahead.
`default_nettype none

module pq_shell #(
  parameter int InBits = 12,
  parameter int OutBits = 12,
  parameter int RowBits = 10,
  parameter int Watchdog = 250_000,
  parameter int IdentityBytes = 1,
  parameter logic [8*IdentityBytes-1:0] Identity = '0
) (
  input  wire                clk_i,
  input  wire                rst_i,
  input  wire                rx_valid_i,
  output logic               rx_ready_o,
  input  wire  [        7:0] rx_data_i,
  input  wire                rx_garbled_i,
  output logic               tx_valid_o,
  input  wire                tx_ready_i,
  output logic [        7:0] tx_data_o,
  output logic               tx_last_o,
  output logic               design_rst_o,
  output logic               start_o,
  output logic               in_valid_o,
  input  wire                in_ready_i,
  output logic [ InBits-1:0] in_data_o,
  output logic               in_last_o,
  input  wire                out_valid_i,
  input  wire  [OutBits-1:0] out_data_i,
  input  wire                busy_i,
  output logic [        7:0] led_o
);

  localparam logic [7:0] Hello = "H", Run = "R";
  localparam logic [7:0] Named = "h", Ran = "r", Stuck = "s", Damaged = "d", Refused = "n";
  localparam logic [15:0] Depth = 16'(2 ** RowBits);
  // The design is in reset for the first of these cycles, and idle for the rest.
  localparam int ResetCycles = 24, PrepareCycles = 28;
  localparam int WaitBits = $clog2(Watchdog + PrepareCycles);

  typedef enum logic [2:0] {Listen, Decide, Prepare, Work, Announce, Answer} phase_e;

  phase_e phase_q;
  logic [OutBits-1:0] out_data_q;
  logic [WaitBits-1:0] waited_q;
  logic [RowBits:0] stored, given, last_output_q;
  logic [31:0] cycles_q;
  logic [23:0] sequence_number;
  logic [15:0] inputs_q, outputs_q, output_bytes, length;
  logic [7:0] kind, reply_q, payload, output_byte, field_byte_q, position_q;
  logic [2:0] counts_read_q;
  logic begins, has_payload, ended, is_intact, can_store, hears, heard_q, fits_q;
  logic out_valid_q, busy_q, took_q, keeps_output, is_complete_q, is_overdue_q;
  logic sends_outputs_q, has_output_byte, wants_byte, receiving_q, toggle_q;

  // It takes two cycles to know whether a byte ended a frame, or keeps the input buffer busy.
  assign hears = rx_valid_i && rx_ready_o;

  always_ff @(posedge clk_i) begin
    heard_q <= hears;
    rx_ready_o <= phase_q == Listen && can_store && !(hears || heard_q || ended || rx_garbled_i);
    if (rst_i) rx_ready_o <= 1'b0;
  end

  pq_frame_rx u_rx (
    .clk_i,
    .rst_i          (rst_i || phase_q == Answer),
    .valid_i        (hears),
    .data_i         (rx_data_i),
    .begins_o       (begins),
    .kind_o         (kind),
    .sequence_o     (sequence_number),
    .payload_valid_o(has_payload),
    .payload_o      (payload),
    .ended_o        (ended),
    .is_intact_o    (is_intact)
  );

  // A run's payload begins with its two counts.
  always_ff @(posedge clk_i) begin
    if (has_payload && !counts_read_q[2]) begin
      {outputs_q, inputs_q} <= {payload, outputs_q, inputs_q[15:8]};
      counts_read_q <= counts_read_q + 1'b1;
    end
    if (begins) counts_read_q <= '0;
  end

  assign keeps_output = out_valid_q && !is_complete_q;

  always_ff @(posedge clk_i) begin
    fits_q <= inputs_q != '0 && inputs_q <= 16'(stored) && outputs_q != '0 && outputs_q <= Depth;
    start_o <= !rst_i && phase_q == Prepare && waited_q == WaitBits'(PrepareCycles - 2);
    is_overdue_q <= waited_q == WaitBits'(Watchdog + PrepareCycles - 2) && !took_q && !out_valid_q;
    last_output_q <= outputs_q[RowBits:0] - 1'b1;
    if (keeps_output) is_complete_q <= given == last_output_q;
    if (phase_q == Prepare) is_complete_q <= 1'b0;
  end

  pq_input_buffer #(.Width(InBits), .RowBits(RowBits)) u_inputs (
    .clk_i,
    .clear_i     (rst_i || begins),
    .byte_valid_i(has_payload && counts_read_q[2]),
    .byte_ready_o(can_store),
    .byte_i      (payload),
    .stored_o    (stored),
    .play_i      (start_o || phase_q == Work),
    .count_i     (inputs_q[RowBits:0]),
    .valid_o     (in_valid_o),
    .ready_i     (in_ready_i),
    .data_o      (in_data_o),
    .last_o      (in_last_o)
  );

  pq_output_buffer #(.Width(OutBits), .RowBits(RowBits)) u_outputs (
    .clk_i,
    .clear_i     (phase_q == Prepare),
    .valid_i     (keeps_output),
    .data_i      (out_data_q),
    .stored_o    (given),
    .bytes_o     (output_bytes),
    .read_i      (phase_q == Answer),
    .byte_valid_o(has_output_byte),
    .byte_ready_i(wants_byte && sends_outputs_q),
    .byte_o      (output_byte)
  );

  // The design's outputs meet a register first, so the shell adds no logic to their paths.
  always_ff @(posedge clk_i) begin
    out_data_q <= out_data_i;
    out_valid_q <= out_valid_i && phase_q == Work;
    busy_q <= busy_i && phase_q == Work;
    took_q <= in_valid_o && in_ready_i;
  end

  // It is high from power-up, or a design could spoil its memories' initial values.
  /* verilator lint_off PROCASSINIT */
  logic design_rst_q = 1'b1;
  /* verilator lint_on PROCASSINIT */

  assign design_rst_o = design_rst_q;

  always_ff @(posedge clk_i) begin
    design_rst_q <= phase_q == Prepare ? waited_q < WaitBits'(ResetCycles) : phase_q != Work;
    if (rst_i) design_rst_q <= 1'b1;
  end

  always_ff @(posedge clk_i) begin
    waited_q <= waited_q + 1'b1;
    case (phase_q)
      Listen: begin
        if (begins) receiving_q <= 1'b1;
        if (ended || rx_garbled_i) begin
          receiving_q <= 1'b0;
          reply_q <= rx_garbled_i || !is_intact ? Damaged : kind == Hello ? Named : Refused;
          phase_q <= Decide;
        end
      end
      Decide: begin
        {waited_q, cycles_q, position_q} <= '0;
        toggle_q <= !toggle_q;
        phase_q <= reply_q == Refused && kind == Run && fits_q ? Prepare : Announce;
      end
      Prepare: if (start_o) phase_q <= Work;
      Work: begin
        if (took_q || out_valid_q) waited_q <= '0;
        if (is_complete_q || is_overdue_q) begin
          reply_q <= is_complete_q ? Ran : Stuck;
          phase_q <= Announce;
        end else if (busy_q) begin
          cycles_q <= cycles_q + 1'b1;
        end
      end
      Announce: phase_q <= Answer;
      default: begin
        if (wants_byte && !sends_outputs_q) position_q <= position_q + 1'b1;
        if (tx_valid_o && tx_ready_i && tx_last_o) phase_q <= Listen;
      end
    endcase
    if (rst_i) begin
      phase_q <= Listen;
      {reply_q, receiving_q, toggle_q} <= '0;
    end
  end

  always_comb begin
    case (reply_q)
      Named: length = 16'(IdentityBytes);
      Ran: length = 16'd4 + output_bytes;
      Stuck: length = 16'd6;
      default: length = '0;
    endcase
  end

  // These follow position_q by a cycle, in which pq_frame_tx takes nothing.
  always_ff @(posedge clk_i) begin
    sends_outputs_q <= reply_q == Ran && position_q == 8'd4;
    field_byte_q <= reply_q == Named ? 8'(Identity >> 8 * position_q)
                                     : 8'({16'(given), cycles_q} >> 8 * position_q[2:0]);
  end

  pq_frame_tx u_tx (
    .clk_i,
    .rst_i,
    .start_i        (phase_q == Announce),
    .kind_i         (reply_q),
    .sequence_i     (sequence_number),
    .length_i       (length),
    .payload_valid_i(!sends_outputs_q || has_output_byte),
    .payload_ready_o(wants_byte),
    .payload_i      (sends_outputs_q ? output_byte : field_byte_q),
    .valid_o        (tx_valid_o),
    .ready_i        (tx_ready_i),
    .data_o         (tx_data_o),
    .last_o         (tx_last_o)
  );

  always_ff @(posedge clk_i) begin
    led_o <= {
      toggle_q,
      reply_q == Damaged,
      reply_q == Stuck,
      reply_q == Ran,
      phase_q == Announce || phase_q == Answer,
      phase_q == Prepare || phase_q == Work,
      receiving_q,
      !rst_i
    };
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  is_deaf_while_answering: assert property (tx_valid_o |-> !rx_ready_o);
  design_is_out_of_reset: assert property (start_o || in_valid_o |-> !design_rst_o);
  keeps_no_extra_output: assert property (phase_q == Work |-> 16'(given) <= outputs_q);
`endif

endmodule

`default_nettype wire

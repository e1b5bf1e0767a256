// The forward and inverse NTT, in place, on 1, 2 or 4 butterflies. Coefficients are in 0..q-1 and
// in the standard's order, with no Montgomery factor. The defaults are ML-KEM's; ML-DSA's are
// Q = 8380417, RBits = 32, Zeta = 1753 and Layers = 8.
//
// While busy_o is low, index_i reaches the memory: write_i stores data_i, and data_o follows one
// cycle later. start_i begins a transform, and done_o is high for the cycle after its last write.
//
// A butterfly's eight stages: 0 addresses the banks and the twiddle ROM, 1 to 6 are pq_butterfly,
// and 7 writes back.
`default_nettype none

module pq_ntt #(
  parameter  int Q           = 3329,
  parameter  int RBits       = 16,
  parameter  int Zeta        = 17,
  parameter  int LogN        = 8,
  parameter  int Layers      = 7,
  parameter  int Butterflies = 1,
  localparam int W           = $clog2(Q)
) (
  input  wire             clk_i,
  input  wire             rst_i,
  input  wire             start_i,
  input  wire             inverse_i,
  output logic            busy_o,
  output logic            done_o,
  input  wire             write_i,
  input  wire  [LogN-1:0] index_i,
  input  wire  [   W-1:0] data_i,
  output logic [   W-1:0] data_o
);

  if (!(Butterflies inside {1, 2, 4}) || LogN < 4 || Layers > LogN) begin : g_bad_parameters
    $error("pq_ntt needs 1, 2 or 4 butterflies, LogN of at least 4, and at most LogN layers");
  end

  localparam int Slots = 2 * Butterflies;
  localparam int WriteStage = 7;
  localparam int LogLenBits = $clog2(LogN);

  logic inverse, issue, last;
  logic [LogLenBits-1:0] log_len, write_log_len;
  logic [LogN-2:0] first;
  logic [WriteStage:1] valid_q, last_q;

  pq_ntt_sequencer #(
    .LogN       (LogN),
    .Layers     (Layers),
    .Butterflies(Butterflies),
    .Turnaround (WriteStage + 1)
  ) u_sequencer (
    .clk_i,
    .rst_i,
    .start_i  (start_i && !busy_o),
    .inverse_i,
    .inverse_o(inverse),
    .issue_o  (issue),
    .last_o   (last),
    .log_len_o(log_len),
    .first_o  (first)
  );

  pq_delay #(.Width(LogLenBits), .Cycles(WriteStage)) u_log_len (
    .clk_i,
    .data_i(log_len),
    .data_o(write_log_len)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      valid_q <= '0;
      last_q <= '0;
      busy_o <= 1'b0;
      done_o <= 1'b0;
    end else begin
      valid_q <= {valid_q[WriteStage-1:1], issue};
      last_q <= {last_q[WriteStage-1:1], last};
      busy_o <= busy_o ? !last_q[WriteStage] : start_i;
      done_o <= last_q[WriteStage];
    end
  end

  // Lane l uses slot 2l for f[j] and slot 2l + 1 for f[j + len]. The host borrows slot 0.
  logic [LogN-1:0] read_index[Slots], write_index[Slots];
  logic [W-1:0] read_data[Slots], write_data[Slots];
  logic [Slots-1:0] write;

  assign write = busy_o ? {Slots{valid_q[WriteStage]}} : Slots'(write_i);
  assign data_o = read_data[0];

  pq_ntt_memory #(.Width(W), .LogN(LogN), .Slots(Slots)) u_memory (
    .clk_i,
    .read_index_i (read_index),
    .read_data_o  (read_data),
    .write_i      (write),
    .write_index_i(write_index),
    .write_data_i (write_data)
  );

  for (genvar lane = 0; lane < Butterflies; lane++) begin : g_lane
    logic [LogN-2:0] number;
    logic [LogN-1:0] len, j, write_j;
    logic [Layers-1:0] zeta_index;
    logic [W-1:0] zeta, a, b;
    logic host;

    assign number = first + (LogN - 1)'(lane);
    assign len = LogN'(1) << log_len;
    // j is the butterfly's number with a zero inserted at the bit that len sets.
    assign j = LogN'(number) + (LogN'(number) & -len);
    // The standard's i: it counts blocks upward from 1, or downward from the top in the inverse.
    assign zeta_index = Layers'({1'b1, inverse ? ~number : number} >> log_len);

    pq_twiddle_rom #(.Q(Q), .RBits(RBits), .Zeta(Zeta), .Layers(Layers)) u_twiddles (
      .clk_i,
      .index_i  (zeta_index),
      .twiddle_o(zeta)
    );

    pq_butterfly #(.Q(Q), .RBits(RBits)) u_butterfly (
      .clk_i,
      .inverse_i(inverse),
      .a_i      (read_data[2*lane]),
      .b_i      (read_data[2*lane+1]),
      .zeta_i   (zeta),
      .a_o      (a),
      .b_o      (b)
    );

    pq_delay #(.Width(LogN), .Cycles(WriteStage)) u_j (.clk_i, .data_i(j), .data_o(write_j));

    assign host = lane == 0 && !busy_o;
    assign read_index[2*lane] = host ? index_i : j;
    assign read_index[2*lane+1] = j | len;
    assign write_index[2*lane] = host ? index_i : write_j;
    assign write_index[2*lane+1] = write_j | LogN'(1) << write_log_len;
    assign write_data[2*lane] = host ? data_i : a;
    assign write_data[2*lane+1] = b;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  data_is_reduced: assume property (write_i && !busy_o |-> data_i < W'(Q));
  works_only_while_busy: assert property (issue || valid_q != '0 |-> busy_o);
  done_ends_busy: assert property (done_o |-> $fell(busy_o));

  for (genvar slot = 0; slot < Slots; slot++) begin : g_read
    operand_is_reduced: assume property (valid_q[1] |-> read_data[slot] < W'(Q));
    for (genvar other = 0; other < slot; other++) begin : g_other
      one_reader_a_bank: assert property (
          issue |-> u_memory.read_bank[slot] != u_memory.read_bank[other]);
    end
  end
`endif

endmodule

`default_nettype wire

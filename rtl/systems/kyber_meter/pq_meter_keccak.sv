// Keccak-f[1600] on the 50 words in memory A, into memory B. Both ports together move a lane a
// cycle: 26 cycles to load, 24 to permute, and 25 to store.
`default_nettype none

module pq_meter_keccak
  import pq_meter_pkg::*;
(
  input  wire            clk_i,
  input  wire            rst_i,
  input  wire            start_i,
  output logic           done_o,
  output request_t       request_o,
  input  wire response_t response_i
);

  typedef enum logic [1:0] {Idle, Load, Permute, Store} phase_e;

  phase_e phase_q;
  logic [4:0] lane_q, read_lane;
  logic [1:0][31:0] lane;
  logic permuted, stores, is_last, unused_busy, unused_response;

  assign is_last = lane_q == 5'd24;
  assign stores = phase_q == Store || permuted;
  assign done_o = stores && is_last;
  // The memory is asked one lane ahead.
  assign read_lane = start_i ? '0 : lane_q + 1'b1;
  assign unused_response = ^response_i;

  pq_keccak_f1600 u_permutation (
    .clk_i,
    .rst_i,
    .clear_i (start_i),
    .start_i (phase_q == Permute && !permuted),
    .busy_o  (unused_busy),
    .done_o  (permuted),
    .absorb_i(phase_q == Load),
    .lane_i  (lane_q),
    .data_i  (response_i.a),
    .data_o  (lane)
  );

  always_comb begin
    request_o = '0;
    for (int port = 0; port < 2; port++) begin
      request_o.a[port].address = {4'd0, read_lane, 1'(port)};
      request_o.b[port] = {stores, 4'd0, lane_q, 1'(port), lane[port]};
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      phase_q <= rst_i ? Idle : Load;
      lane_q <= '0;
    end else if (phase_q == Load || stores) begin
      lane_q <= is_last ? '0 : lane_q + 1'b1;
      if (is_last) phase_q <= stores ? Idle : Permute;
      else if (stores) phase_q <= Store;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  starts_when_idle: assume property (start_i |-> phase_q == Idle);
  lane_exists: assert property (lane_q < 5'd25);
`endif

endmodule

`default_nettype wire

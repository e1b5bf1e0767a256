// SHA-3 and SHAKE (FIPS 202, sections 4 to 6) on a stream of 64-bit words, first byte lowest.
//
// start_i begins a hash at any time. Each message word takes a cycle. The last, marked by
// in_last_i, holds 0 to 7 bytes, so a message of whole words ends with an empty one; padding is
// added here. Output words then flow for as long as they are taken: SHA-3's digest is their start.
// A full block, in or out, costs a permutation of 24 cycles and one more to resume.
`default_nettype none

module pq_sponge
  import pq_keccak_pkg::*;
(
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        start_i,
  // 0 to 3: SHA3-224, -256, -384, -512. 4: SHAKE128. 5: SHAKE256.
  input  wire  [2:0] function_i,
  input  wire        in_valid_i,
  output logic       in_ready_o,
  input  wire lane_t in_data_i,
  input  wire        in_last_i,
  input  wire  [2:0] in_bytes_i,
  output logic       out_valid_o,
  input  wire        out_ready_i,
  output lane_t      out_data_o
);

  typedef enum logic [2:0] {Idle, Absorb, ClosePad, Permute, Squeeze} phase_e;

  phase_e phase_q, phase_d;
  logic [2:0] function_q;
  logic [4:0] lane_q, lane_d, last_lane;
  logic padded_q, absorb, permuted, block_ends, unused_busy;
  lane_t suffix, last_word, addend;

  // The rate is 1600 bits less twice the security level.
  always_comb begin
    case (function_q)
      3'd0: last_lane = 5'd17;
      3'd2: last_lane = 5'd12;
      3'd3: last_lane = 5'd8;
      3'd4: last_lane = 5'd20;
      default: last_lane = 5'd16;
    endcase
  end

  // The domain bits, 01 for SHA-3 or 1111 for SHAKE, and the first 1 of pad10*1.
  assign suffix = function_q[2] ? 64'h1f : 64'h06;
  assign last_word = in_data_i & ~({64{1'b1}} << 8 * in_bytes_i) | suffix << 8 * in_bytes_i;
  assign block_ends = lane_q == last_lane;
  assign in_ready_o = phase_q == Absorb && !start_i;
  assign out_valid_o = phase_q == Squeeze && !start_i;

  always_comb begin
    phase_d = phase_q;
    lane_d = lane_q;
    absorb = 1'b0;
    addend = in_last_i ? last_word : in_data_i;
    case (phase_q)
      Absorb:
      if (in_valid_i) begin
        absorb = 1'b1;
        lane_d = in_last_i ? last_lane : lane_q + 1'b1;
        if (in_last_i) phase_d = ClosePad;
        else if (block_ends) phase_d = Permute;
      end
      // The closing 1 is added, not written: it may share its byte with the suffix.
      ClosePad: begin
        absorb = 1'b1;
        addend = 64'h1 << 63;
        phase_d = Permute;
      end
      Permute: begin
        lane_d = '0;
        if (permuted) phase_d = padded_q ? Squeeze : Absorb;
      end
      Squeeze:
      if (out_ready_i) begin
        lane_d = lane_q + 1'b1;
        if (block_ends) phase_d = Permute;
      end
      default: ;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      phase_q <= rst_i ? Idle : Absorb;
      function_q <= function_i;
      lane_q <= '0;
      padded_q <= 1'b0;
    end else begin
      phase_q <= phase_d;
      lane_q <= lane_d;
      padded_q <= padded_q || phase_q == ClosePad;
    end
  end

  pq_keccak_f1600 u_keccak (
    .clk_i,
    .rst_i,
    .clear_i (start_i),
    .start_i (phase_q == Permute && !permuted),
    .busy_o  (unused_busy),
    .done_o  (permuted),
    .absorb_i(absorb),
    .lane_i  (lane_q),
    .data_i  (addend),
    .data_o  (out_data_o)
  );

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  function_exists: assume property (start_i |-> function_i <= 3'd5);
  capacity_is_untouched: assert property (absorb || out_valid_o |-> lane_q <= last_lane);
  output_waits: assert property (
      out_valid_o && !out_ready_i |=> start_i || (out_valid_o && $stable(out_data_o)));
`endif

endmodule

`default_nettype wire

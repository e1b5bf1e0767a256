// The memory map of pq_dilithium_uart, its registers, and the timer. Addresses count words.
//   0x0000 the matrix, read     0x6000 SHAKE's input, written     0x9000 inlen
//   0x4000 u, written           0x7000 SHAKE's output, read       0x9001 outlen
//   0x4800 v, written           0x8000 rho, written               0x9002 start
//   0x5000 w, read                                                0x9003 the timer, read
// Writing 1, 2 or 3 to start runs ExpandA, SHAKE256 or the addition. The timer counts the cycles
// for which its ap_start is held, and done_o marks the last of them.
`default_nettype none

module pq_dilithium_controller (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         write_i,
  input  wire  [15:0] address_i,
  input  wire  [15:0] write_data_i,
  output logic [23:0] read_data_o,
  output logic        write_u_o,
  output logic        write_v_o,
  output logic        write_input_o,
  output logic        write_rho_o,
  input  wire  [22:0] mat_i,
  input  wire  [23:0] w_i,
  input  wire  [ 7:0] output_i,
  output logic [15:0] inlen_o,
  output logic [15:0] outlen_o,
  output logic [ 3:1] ap_start_o,
  input  wire  [ 3:1] ap_done_i,
  output logic        done_o
);

  logic [23:0] timer_q;
  logic [3:0] page_q;

  assign write_u_o = write_i && address_i[15:11] == 5'b0100_0;
  assign write_v_o = write_i && address_i[15:11] == 5'b0100_1;
  assign write_input_o = write_i && address_i[15:12] == 4'h6;
  assign write_rho_o = write_i && address_i[15:12] == 4'h8;
  assign done_o = |ap_done_i;

  always_comb begin
    case (page_q)
      4'h0, 4'h1, 4'h2, 4'h3: read_data_o = 24'(mat_i);
      4'h5: read_data_o = w_i;
      4'h7: read_data_o = 24'(output_i);
      4'h9: read_data_o = timer_q;
      default: read_data_o = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    page_q <= address_i[15:12];
    if (write_i && address_i == 16'h9000) inlen_o <= write_data_i;
    if (write_i && address_i == 16'h9001) outlen_o <= write_data_i;
    if (rst_i) begin
      ap_start_o <= '0;
      timer_q <= '0;
    end else if (ap_start_o != '0) begin
      timer_q <= timer_q + 1'b1;
      if (done_o) ap_start_o <= '0;
    end else if (write_i && address_i == 16'h9002) begin
      ap_start_o <= 3'(4'd1 << write_data_i[1:0] >> 1);
      timer_q <= '0;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  done_follows_start: assume property ((ap_done_i & ~ap_start_o) == '0);
  one_kernel_runs: assert property ($onehot0(ap_start_o));
  start_is_held: assert property (ap_start_o != '0 && !done_o |=> $stable(ap_start_o));
  timer_never_overflows: assert property (ap_start_o != '0 |-> timer_q != '1);
`endif

endmodule

`default_nettype wire

// Dilithium's accelerators as Dang and Luc describe them: ExpandA, SHAKE256 and vector addition for
// level 5, each with its memories, behind a memory-mapped controller and a UART.
//
// The host writes a kernel's inputs and then the start register. When the kernel is done, the board
// sends its timer, and the host reads the results. pq_serial_bus.sv has the commands, and
// pq_dilithium_controller.sv the addresses.
`default_nettype none

module pq_dilithium_uart (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire [19:0] divisor_i,
  input  wire        line_i,
  output logic       line_o,
  // High in the cycles that the timer counts.
  output logic       busy_o
);

  logic [31:0] mat_d, w_d;
  logic [23:0] write_data, read_data, u_q, v_q, w_q;
  logic [22:0] mat_q;
  logic [15:0] address, inlen, outlen;
  logic [13:0] mat_address;
  logic [11:0] taken_q, taken_d, given_q;
  logic [10:0] u_address, v_address, w_address;
  logic [7:0] rho_q, input_q, output_d, output_q;
  logic [4:0] rho_address, unused_enables;
  logic [3:1] ap_start, ap_done, unused_idle, unused_ready;
  logic write, done, write_u, write_v, write_input, write_rho, mat_we, w_we, takes, gives;
  logic unused_high_bits;

  assign busy_o = |ap_start;
  assign unused_high_bits = ^{mat_d[31:23], w_d[31:24]};
  // SHAKE's ports have no addresses, so its bytes are counted here. The input is asked for ahead.
  assign taken_d = ap_start[2] ? taken_q + 12'(takes) : '0;

  always_ff @(posedge clk_i) begin
    taken_q <= taken_d;
    given_q <= ap_start[2] ? given_q + 12'(gives) : '0;
  end

  pq_serial_bus #(.NoticeAddress(16'h9003)) u_bus (
    .clk_i,
    .rst_i,
    .divisor_i,
    .line_i,
    .line_o,
    .write_o     (write),
    .address_o   (address),
    .write_data_o(write_data),
    .read_data_i (read_data),
    .notify_i    (done)
  );

  pq_dilithium_controller u_controller (
    .clk_i,
    .rst_i,
    .write_i      (write),
    .address_i    (address),
    .write_data_i (write_data[15:0]),
    .read_data_o  (read_data),
    .write_u_o    (write_u),
    .write_v_o    (write_v),
    .write_input_o(write_input),
    .write_rho_o  (write_rho),
    .mat_i        (mat_q),
    .w_i          (w_q),
    .output_i     (output_q),
    .inlen_o      (inlen),
    .outlen_o     (outlen),
    .ap_start_o   (ap_start),
    .ap_done_i    (ap_done),
    .done_o       (done)
  );

  pq_expand_a u_expand_a (
    .ap_clk      (clk_i),
    .ap_rst      (rst_i),
    .ap_start    (ap_start[1]),
    .ap_done     (ap_done[1]),
    .ap_idle     (unused_idle[1]),
    .ap_ready    (unused_ready[1]),
    .rho_address0(rho_address),
    .rho_ce0     (unused_enables[0]),
    .rho_q0      (rho_q),
    .mat_address0(mat_address),
    .mat_ce0     (unused_enables[1]),
    .mat_we0     (mat_we),
    .mat_d0      (mat_d)
  );

  pq_bank #(.Width(8), .RowBits(5)) u_rho (
    .clk_i,
    .write_i     (write_rho),
    .write_row_i (address[4:0]),
    .write_data_i(write_data[7:0]),
    .read_row_i  (rho_address),
    .read_data_o (rho_q)
  );

  pq_bank #(.Width(23), .RowBits(14)) u_mat (
    .clk_i,
    .write_i     (mat_we),
    .write_row_i (mat_address),
    .write_data_i(mat_d[22:0]),
    .read_row_i  (address[13:0]),
    .read_data_o (mat_q)
  );

  pq_shake256 u_shake (
    .ap_clk         (clk_i),
    .ap_rst         (rst_i),
    .ap_start       (ap_start[2]),
    .ap_done        (ap_done[2]),
    .ap_idle        (unused_idle[2]),
    .ap_ready       (unused_ready[2]),
    .input_r        (input_q),
    .input_r_ap_ack (takes),
    .inlen          (64'(inlen)),
    .outlen         (64'(outlen)),
    .output_r       (output_d),
    .output_r_ap_vld(gives)
  );

  pq_bank #(.Width(8), .RowBits(12)) u_input (
    .clk_i,
    .write_i     (write_input),
    .write_row_i (address[11:0]),
    .write_data_i(write_data[7:0]),
    .read_row_i  (taken_d),
    .read_data_o (input_q)
  );

  pq_bank #(.Width(8), .RowBits(12)) u_output (
    .clk_i,
    .write_i     (gives),
    .write_row_i (given_q),
    .write_data_i(output_d),
    .read_row_i  (address[11:0]),
    .read_data_o (output_q)
  );

  pq_vector_add u_add (
    .ap_clk    (clk_i),
    .ap_rst    (rst_i),
    .ap_start  (ap_start[3]),
    .ap_done   (ap_done[3]),
    .ap_idle   (unused_idle[3]),
    .ap_ready  (unused_ready[3]),
    .u_address0(u_address),
    .u_ce0     (unused_enables[2]),
    .u_q0      (32'(u_q)),
    .v_address0(v_address),
    .v_ce0     (unused_enables[3]),
    .v_q0      (32'(v_q)),
    .w_address0(w_address),
    .w_ce0     (unused_enables[4]),
    .w_we0     (w_we),
    .w_d0      (w_d)
  );

  pq_bank #(.Width(24), .RowBits(11)) u_u (
    .clk_i,
    .write_i     (write_u),
    .write_row_i (address[10:0]),
    .write_data_i(write_data),
    .read_row_i  (u_address),
    .read_data_o (u_q)
  );

  pq_bank #(.Width(24), .RowBits(11)) u_v (
    .clk_i,
    .write_i     (write_v),
    .write_row_i (address[10:0]),
    .write_data_i(write_data),
    .read_row_i  (v_address),
    .read_data_o (v_q)
  );

  pq_bank #(.Width(24), .RowBits(11)) u_w (
    .clk_i,
    .write_i     (w_we),
    .write_row_i (w_address),
    .write_data_i(w_d[23:0]),
    .read_row_i  (address[10:0]),
    .read_data_o (w_q)
  );

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  lengths_fit_the_memories: assume property (ap_start[2] |-> inlen <= 4096 && outlen <= 4096);
  kernels_work_only_when_started: assert property (({w_we, gives, mat_we} & ~ap_start) == '0);
`endif

endmodule

`default_nettype wire

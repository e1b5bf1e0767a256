// A small computer: a VexRiscv processor, its memory, a timer, a UART, and two links to the
// accelerators. The DMA engine and the pipe share one pair of AXI streams, and slot_o says which
// accelerator they are for. docs/soc.md has the registers.
//
// The processor is RV32IM, with five stages and two direct-mapped caches of 4 KB. The data cache
// writes through, and does not see what the DMA engine writes. Every output comes from a register.
`default_nettype none

module pq_soc #(
  parameter int MemoryBytes = 512 * 1024,
  // A file for $readmemh, with the program's words from address 0.
  parameter     Image       = ""
) (
  input  wire         clk_i,
  input  wire         rst_i,
  output logic [ 2:0] slot_o,
  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [31:0] out_data_o,
  output logic        out_last_o,
  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [31:0] in_data_i,
  input  wire         line_i,
  output logic        line_o,
  // High while the program has the stopwatch running.
  output logic        timing_o
);

  localparam int RowBits = $clog2(MemoryBytes / 4);
  localparam int Timer = 0, Uart = 1, Dma = 2, Pipe = 3;

  logic [29:0] fetch_address, data_address;
  logic [31:0] bus_data, store_data, memory_data, unused_fetch_data;
  logic [31:0] dma_read_data, dma_write_data, dma_data, pipe_data;
  logic [3:0][31:0] register_data;
  logic [RowBits-1:0] row;
  logic [16:0] dma_row;
  logic [3:0] store_bytes, memory_bytes, register_read, register_write, unused_fetch_bytes;
  logic [2:0] fetch_cycle, data_cycle, offset, dma_slot, pipe_slot;
  logic [1:0] unused_fetch_burst, unused_data_burst;
  logic fetches, fetch_ack, accesses, stores, data_ack, dma_has_room, dma_writes;
  logic dma_valid, dma_last, dma_ready, pipe_valid, pipe_last, pipe_ready, is_piped;
  logic unused_fetch_cyc, unused_fetch_we, unused_data_cyc, unused;

  VexRiscv u_cpu (
    .clk                   (clk_i),
    .reset                 (rst_i),
    .externalResetVector   (32'd0),
    .timerInterrupt        (1'b0),
    .softwareInterrupt     (1'b0),
    .externalInterruptArray(32'd0),
    .iBusWishbone_CYC      (unused_fetch_cyc),
    .iBusWishbone_STB      (fetches),
    .iBusWishbone_ACK      (fetch_ack),
    .iBusWishbone_WE       (unused_fetch_we),
    .iBusWishbone_ADR      (fetch_address),
    .iBusWishbone_DAT_MISO (memory_data),
    .iBusWishbone_DAT_MOSI (unused_fetch_data),
    .iBusWishbone_SEL      (unused_fetch_bytes),
    .iBusWishbone_ERR      (1'b0),
    .iBusWishbone_CTI      (fetch_cycle),
    .iBusWishbone_BTE      (unused_fetch_burst),
    .dBusWishbone_CYC      (unused_data_cyc),
    .dBusWishbone_STB      (accesses),
    .dBusWishbone_ACK      (data_ack),
    .dBusWishbone_WE       (stores),
    .dBusWishbone_ADR      (data_address),
    .dBusWishbone_DAT_MISO (bus_data),
    .dBusWishbone_DAT_MOSI (store_data),
    .dBusWishbone_SEL      (store_bytes),
    .dBusWishbone_ERR      (1'b0),
    .dBusWishbone_CTI      (data_cycle),
    .dBusWishbone_BTE      (unused_data_burst)
  );

  pq_soc_bus #(.RowBits(RowBits)) u_bus (
    .clk_i,
    .rst_i,
    .fetches_i       (fetches),
    .fetch_address_i (fetch_address),
    .fetch_cycle_i   (fetch_cycle),
    .fetch_ack_o     (fetch_ack),
    .accesses_i      (accesses),
    .stores_i        (stores),
    .data_address_i  (data_address),
    .data_cycle_i    (data_cycle),
    .store_bytes_i   (store_bytes),
    .data_ack_o      (data_ack),
    .data_o          (bus_data),
    .row_o           (row),
    .memory_bytes_o  (memory_bytes),
    .memory_data_i   (memory_data),
    .register_o      (offset),
    .register_read_o (register_read),
    .register_write_o(register_write),
    .register_ready_i({1'b1, dma_has_room, 2'b11}),
    .register_data_i (register_data)
  );

  // Until reset has acted, the bus and the DMA engine may ask for any write, and spoil the program.
  pq_soc_memory #(.RowBits(RowBits), .Image(Image)) u_memory (
    .clk_i,
    .a_row_i  (row),
    .a_bytes_i(rst_i ? '0 : memory_bytes),
    .a_data_i (store_data),
    .a_data_o (memory_data),
    .b_row_i  (dma_row[RowBits-1:0]),
    .b_write_i(dma_writes && !rst_i),
    .b_data_i (dma_write_data),
    .b_data_o (dma_read_data)
  );

  pq_soc_timer #(.MemoryBytes(MemoryBytes)) u_timer (
    .clk_i,
    .rst_i,
    .register_i(offset),
    .write_i   (register_write[Timer]),
    .runs_i    (store_data[0]),
    .data_o    (register_data[Timer]),
    .timing_o
  );

  pq_soc_uart u_uart (
    .clk_i,
    .rst_i,
    .register_i(offset),
    .read_i    (register_read[Uart]),
    .write_i   (register_write[Uart]),
    .data_i    (store_data[19:0]),
    .data_o    (register_data[Uart]),
    .line_i,
    .line_o
  );

  pq_soc_dma u_dma (
    .clk_i,
    .rst_i,
    .register_i   (offset),
    .write_i      (register_write[Dma]),
    .has_room_o   (dma_has_room),
    .data_i       (store_data),
    .data_o       (register_data[Dma]),
    .row_o        (dma_row),
    .row_write_o  (dma_writes),
    .row_data_o   (dma_write_data),
    .row_data_i   (dma_read_data),
    .slot_o       (dma_slot),
    .out_valid_o  (dma_valid),
    .out_ready_i  (out_ready_i && !is_piped),
    .out_data_o   (dma_data),
    .out_last_o   (dma_last),
    .in_valid_i   (in_valid_i && !is_piped),
    .in_ready_o   (dma_ready),
    .in_data_i
  );

  pq_soc_pipe u_pipe (
    .clk_i,
    .rst_i,
    .register_i (offset),
    .read_i     (register_read[Pipe]),
    .write_i    (register_write[Pipe]),
    .data_i     (store_data),
    .data_o     (register_data[Pipe]),
    .slot_o     (pipe_slot),
    .out_valid_o(pipe_valid),
    .out_ready_i,
    .out_data_o (pipe_data),
    .out_last_o (pipe_last),
    .in_valid_i,
    .in_ready_o (pipe_ready),
    .in_data_i
  );

  assign is_piped = pipe_slot != '0;
  assign {slot_o, out_valid_o, out_data_o, out_last_o, in_ready_o} = is_piped
      ? {pipe_slot, pipe_valid, pipe_data, pipe_last, pipe_ready}
      : {dma_slot, dma_valid, dma_data, dma_last, dma_ready};
  assign unused = ^{register_read[Timer], register_read[Dma], dma_row};

endmodule

`default_nettype wire

// A polynomial spread over Slots banks, so that Slots coefficients are read and Slots written in
// every cycle. Read data follows its index by one cycle.
//
// Coefficient j lives in row j / Slots. Its bank is the low bits of j, topped by the parity of the
// other bits. Neighbouring butterflies differ in the low bits, and a butterfly's two inputs differ
// in exactly one bit, so no two slots ever want one bank. If two do, the lower slot wins.
`default_nettype none

module pq_ntt_memory #(
  parameter int Width = 12,
  parameter int LogN  = 8,
  parameter int Slots = 2
) (
  input  wire              clk_i,
  input  wire  [ LogN-1:0] read_index_i [Slots],
  output logic [Width-1:0] read_data_o  [Slots],
  input  wire  [Slots-1:0] write_i,
  input  wire  [ LogN-1:0] write_index_i[Slots],
  input  wire  [Width-1:0] write_data_i [Slots]
);

  localparam int BankBits = $clog2(Slots);
  localparam int RowBits = LogN - BankBits;

  function automatic logic [BankBits-1:0] bank_of(logic [LogN-1:0] j);
    logic [BankBits-1:0] bank = j[BankBits-1:0];
    bank[BankBits-1] = ^j[LogN-1:BankBits-1];
    return bank;
  endfunction

  logic [BankBits-1:0] read_bank[Slots], read_bank_q[Slots], write_bank[Slots];
  logic [Width-1:0] bank_data[Slots];

  for (genvar slot = 0; slot < Slots; slot++) begin : g_slot
    assign read_bank[slot] = bank_of(read_index_i[slot]);
    assign write_bank[slot] = bank_of(write_index_i[slot]);
    assign read_data_o[slot] = bank_data[read_bank_q[slot]];
    always_ff @(posedge clk_i) read_bank_q[slot] <= read_bank[slot];
  end

  for (genvar bank = 0; bank < Slots; bank++) begin : g_bank
    logic write;
    logic [RowBits-1:0] read_row, write_row;
    logic [Width-1:0] write_data;

    always_comb begin
      write = 1'b0;
      read_row = '0;
      write_row = '0;
      write_data = '0;
      for (int slot = Slots - 1; slot >= 0; slot--) begin
        if (read_bank[slot] == BankBits'(bank)) read_row = read_index_i[slot][LogN-1:BankBits];
        if (write_i[slot] && write_bank[slot] == BankBits'(bank)) begin
          write = 1'b1;
          write_row = write_index_i[slot][LogN-1:BankBits];
          write_data = write_data_i[slot];
        end
      end
    end

    pq_bank #(.Width(Width), .RowBits(RowBits)) u_bank (
      .clk_i,
      .write_i     (write),
      .write_row_i (write_row),
      .write_data_i(write_data),
      .read_row_i  (read_row),
      .read_data_o (bank_data[bank])
    );
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  for (genvar slot = 1; slot < Slots; slot++) begin : g_write
    for (genvar other = 0; other < slot; other++) begin : g_other
      one_writer_a_bank: assume property (
          write_i[slot] && write_i[other] |-> write_bank[slot] != write_bank[other]);
    end
  end
`endif

endmodule

`default_nettype wire

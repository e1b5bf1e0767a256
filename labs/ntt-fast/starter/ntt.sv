module ntt (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         write_i,
  input  wire  [ 7:0] index_i,
  input  wire  [11:0] data_i,
  output logic [11:0] data_o,
  input  wire         start_i,
  output logic        done_o
);

  localparam int Layers = 7;  // variant: layers

  // So far the banks belong to the outside alone, and the transform does nothing.
  logic [11:0] read_data[2];
  logic bank_q;

  for (genvar bank = 0; bank < 2; bank++) begin : g_bank
    ntt_bank u_bank (
      .clk_i,
      .write_i    (write_i && ^index_i == 1'(bank)),
      .write_row_i(index_i[7:1]),
      .data_i,
      .read_row_i (index_i[7:1]),
      .data_o     (read_data[bank])
    );
  end

  // The data comes a cycle after its row, so the choice of bank must wait a cycle too.
  always_ff @(posedge clk_i) bank_q <= ^index_i;
  assign data_o = read_data[bank_q];

  always_ff @(posedge clk_i) done_o <= start_i && !rst_i;

endmodule

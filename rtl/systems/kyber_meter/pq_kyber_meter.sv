// Kyber's co-processor as da Costa et al. describe it (IEEE Access, 2022):
// six blocks that share two dual-port memories and one set of arithmetic units, behind a 32-bit
// stream for a DMA engine. The streams follow AXI-Stream's rules.
//
// A packet is a header and its data, with in_last_i on the last word. The header's low byte is an
// operation_e, and the rest counts a vector's polynomials, from 1 to 4 (1 for Keccak). A polynomial
// is 128 words, and Keccak's state 50. The answer's coefficients are in 0..q-1.
//
// timer_o then holds the cycles that the block worked for, which busy_o marks. A packet with a bad
// header or length raises error_o and is answered by one word of ones, so the DMA never hangs.
`default_nettype none

module pq_kyber_meter
  import pq_meter_pkg::*;
(
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [31:0] in_data_i,
  input  wire         in_last_i,
  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [31:0] out_data_o,
  output logic        out_last_o,
  output logic        error_o,
  output logic [15:0] timer_o,
  output logic        busy_o
);

  localparam int Blocks = 6;

  request_t requests[Blocks], request;
  response_t response;
  port_t load;
  logic [Blocks-1:0] starts, dones;
  logic [9:0] unload_address;
  logic [2:0] operation, count;
  logic start, working;

  assign busy_o = working;
  assign starts = Blocks'(start) << operation;

  always_comb begin
    request = '0;
    for (int block = 0; block < Blocks; block++) begin
      if (working && operation == 3'(block)) request = requests[block];
    end
    if (!working) begin
      request.a[0] = load;
      request.b[0].address = unload_address;
    end
  end

  pq_meter_stream u_stream (
    .clk_i,
    .rst_i,
    .in_valid_i,
    .in_ready_o,
    .in_data_i,
    .in_last_i,
    .out_valid_o,
    .out_ready_i,
    .out_data_o,
    .out_last_o,
    .error_o,
    .timer_o,
    .operation_o     (operation),
    .count_o         (count),
    .start_o         (start),
    .working_o       (working),
    .done_i          (|dones),
    .load_o          (load),
    .unload_address_o(unload_address),
    .unload_data_i   (response.b[0])
  );

  pq_meter_sweep #(.ToMontgomery(1)) u_tomont (
    .clk_i,
    .rst_i,
    .start_i   (starts[Tomont]),
    .count_i   (count),
    .done_o    (dones[Tomont]),
    .request_o (requests[Tomont]),
    .response_i(response)
  );

  pq_meter_sweep #(.ToMontgomery(0)) u_reduce (
    .clk_i,
    .rst_i,
    .start_i   (starts[Reduce]),
    .count_i   (count),
    .done_o    (dones[Reduce]),
    .request_o (requests[Reduce]),
    .response_i(response)
  );

  pq_meter_mac u_mac (
    .clk_i,
    .rst_i,
    .start_i   (starts[Mac]),
    .count_i   (count),
    .done_o    (dones[Mac]),
    .request_o (requests[Mac]),
    .response_i(response)
  );

  pq_meter_ntt #(.Inverse(0)) u_ntt (
    .clk_i,
    .rst_i,
    .start_i   (starts[Ntt]),
    .count_i   (count),
    .done_o    (dones[Ntt]),
    .request_o (requests[Ntt]),
    .response_i(response)
  );

  pq_meter_ntt #(.Inverse(1)) u_inverse_ntt (
    .clk_i,
    .rst_i,
    .start_i   (starts[InverseNtt]),
    .count_i   (count),
    .done_o    (dones[InverseNtt]),
    .request_o (requests[InverseNtt]),
    .response_i(response)
  );

  pq_meter_keccak u_keccak (
    .clk_i,
    .rst_i,
    .start_i   (starts[Keccak]),
    .done_o    (dones[Keccak]),
    .request_o (requests[Keccak]),
    .response_i(response)
  );

  pq_meter_bram u_a (.clk_i, .ports_i(request.a), .data_o(response.a));
  pq_meter_bram u_b (.clk_i, .ports_i(request.b), .data_o(response.b));

  pq_meter_units u_units (
    .clk_i,
    .factors_i (request.fqmul),
    .products_o(response.fqmul),
    .sums_i    (request.barrett),
    .residues_o(response.barrett)
  );

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  block_exists: assert property (start |-> $onehot(starts));
  only_that_block_ends: assert property (dones != '0 |-> dones == Blocks'(1) << operation);
`endif

endmodule

`default_nettype wire

// A whole layer a cycle, in registers. Every layer has the same wiring, and shuffles the order.
module ntt (input clk_i, rst_i, write_i, input [7:0] index_i, input [11:0] data_i,
            output logic [11:0] data_o, input start_i, output done_o);
  function automatic int zeta(int i);
    zeta = 1;
    repeat ({i[0], i[1], i[2], i[3], i[4], i[5], i[6]}) zeta = zeta * 17 % 3329;
  endfunction

  logic [255:0][11:0] f, next;
  logic [3:0] layer;
  for (genvar k = 0; k < 128; k++) begin : g_butterfly
    wire [11:0] zetas[8];
    for (genvar l = 0; l < 8; l++) begin : g_layer
      localparam int Zeta = zeta(2 ** l + k % 2 ** l);
      assign zetas[l] = 12'(Zeta);
    end
    wire [31:0] t = zetas[layer[2:0]] * f[k+128] % 3329;
    assign next[2*k] = layer == 7 ? f[k] : 12'((f[k] + t) % 3329);
    assign next[2*k+1] = layer == 7 ? f[k+128] : 12'((f[k] + 3329 - t) % 3329);
  end

  assign done_o = layer == 8;
  always_ff @(posedge clk_i) begin
    data_o <= f[index_i];
    if (layer < 8) f <= next;
    else if (write_i) f[index_i] <= data_i;
    layer <= rst_i || layer > 7 ? (start_i && !rst_i ? 0 : 9) : layer + 1;
  end
endmodule

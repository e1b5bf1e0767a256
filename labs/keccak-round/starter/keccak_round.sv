module keccak_round (
  input  wire  [1599:0] state_i,
  input  wire  [  63:0] rc_i,
  output logic [1599:0] state_o
);

  // By lane, x + 5y.
  localparam int Offset[25] = '{
     0,  1, 62, 28, 27,
    36, 44,  6, 55, 20,
     3, 10, 43, 25, 39,
    41, 45, 15, 21,  8,
    18,  2, 61, 56, 14
  };

  // The input, and the state after each step.
  wire [63:0] lanes[25], theta[25], rho[25], pi[25], chi[25];

  for (genvar x = 0; x < 5; x++) begin : g_x
    for (genvar y = 0; y < 5; y++) begin : g_y
      localparam int Lane = x + 5 * y;
      assign lanes[Lane] = state_i[64*Lane+:64];

      // So far, no step does anything.
      assign theta[Lane] = lanes[Lane];
      assign rho[Lane] = theta[Lane];
      assign pi[Lane] = rho[Lane];
      assign chi[Lane] = pi[Lane];
      assign state_o[64*Lane+:64] = chi[Lane];
    end
  end

endmodule

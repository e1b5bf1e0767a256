// 1,024 words with two ports, each of which reads or writes. Read data follows by one cycle.
`default_nettype none

module pq_meter_bram
  import pq_meter_pkg::*;
(
  input  wire              clk_i,
  input  wire port_t [1:0] ports_i,
  output word_t [1:0]      data_o
);

  // No block uses a word that one port reads while the other writes it. Without this promise an
  // ECP5 would need flip-flops.
  (* no_rw_check *) logic [31:0] memory[1024];
  logic [31:0] first_q, second_q;

  // Vivado finds a true dual-port RAM only if each port has a process of its own.
  always @(posedge clk_i) begin
    if (ports_i[0].write) memory[ports_i[0].address] <= ports_i[0].data;
    else first_q <= memory[ports_i[0].address];
  end

  always @(posedge clk_i) begin
    if (ports_i[1].write) memory[ports_i[1].address] <= ports_i[1].data;
    else second_q <= memory[ports_i[1].address];
  end

  assign data_o = {second_q, first_q};

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  one_writer_a_word: assume property (
      ports_i[0].write && ports_i[1].write |-> ports_i[0].address != ports_i[1].address);
`endif

endmodule

`default_nettype wire

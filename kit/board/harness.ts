// The Verilog that joins one design to the shell. It is written from the declared ports alone.
import { bytesToHex } from "@noble/hashes/utils.js";
import {
  type DesignIdentity,
  encodeDesignIdentity,
  LINK_IDENTITY_BYTES,
  PROTOCOL_VERSION,
} from "./identity.ts";
import type { Target } from "./target.ts";
import type { Field, Wiring } from "./wiring.ts";

export const DESIGN_INSTANCE = "u_pqlab_design";

function slices(fields: readonly Field[], word: string): [string, string][] {
  let low = 0;
  return fields.map(({ name, width }) => {
    low += width;
    return [name, `${word}[${low - 1}:${low - width}]`];
  });
}

const connections = (pairs: readonly [string, string][]): string =>
  pairs.map(([port, net]) => `    .${port}(${net})`).join(",\n");

const PLAYED = `.clk_i,
    .rst_i(design_rst),
    .in_valid_i(in_valid),
    .in_ready_o(in_ready),
    .out_valid_o(out_valid),
    .busy_o(busy),
    .start_o(play_start),
    .done_i(done)`;

/** Whatever of the shell's handshake the design does not drive itself. */
function adapter({ ports }: Target, { style, controls }: Wiring): string {
  const indexBits = ports.index_i?.width ?? 1;
  if (style === "call")
    return `  wire play_start, done;

  pqlab_call_player u_player (
    ${PLAYED}
  );`;
  if (style === "memory")
    return `  wire [${indexBits - 1}:0] index;
  wire play_start, done, write;

  pqlab_memory_player #(.IndexBits(${indexBits})) u_player (
    ${PLAYED},
    .write_o(write),
    .index_o(index)
  );`;
  return Object.entries({ in_ready: "1'b1", out_valid: "in_valid", busy: "1'b1" })
    .filter(([net]) => !Object.values(controls).includes(net))
    .map(([net, value]) => `  assign ${net} = ${value};`)
    .join("\n");
}

export function harnessSource(target: Target, wiring: Wiring, identity: DesignIdentity): string {
  const { inBits, outBits, rowBits, controls, inputs, outputs } = wiring;
  const named = encodeDesignIdentity(identity);
  const ports = [
    ...Object.entries(controls).map(([port, net]): [string, string] => [
      port,
      net || `unused_${port}`,
    ]),
    ...slices(inputs, "in_data"),
    ...slices(outputs, "out_data"),
  ];
  const unused = Object.keys(controls)
    .filter((port) => !controls[port])
    .map((port) => `  wire [${(target.ports[port]?.width ?? 1) - 1}:0] unused_${port};\n`);
  return `// Joins ${target.top} to the shell. pqlab wrote it from the ports that ${target.id} declares.
\`default_nettype none

module pqlab_harness #(
  parameter int Flags = 0,
  parameter int ClockHz = 100_000_000,
  parameter int Baud = 115_200
) (
  input  wire       clk_i,
  input  wire       rst_i,
  input  wire       rx_valid_i,
  output wire       rx_ready_o,
  input  wire [7:0] rx_data_i,
  input  wire       rx_garbled_i,
  output wire       tx_valid_o,
  input  wire       tx_ready_i,
  output wire [7:0] tx_data_o,
  output wire       tx_last_o,
  output wire [7:0] led_o
);

  // The sizes, predicted cycles, hash (${identity.hash}) and lab, last byte first.
  localparam logic [${8 * named.length - 1}:0] Design = ${8 * named.length}'h${bytesToHex(named.toReversed())};

  wire [${inBits - 1}:0] in_data;
  wire [${outBits - 1}:0] out_data;
  wire design_rst, start, in_valid, in_ready, in_last, out_valid, busy;
  wire unused_by_some_designs = ^{design_rst, start, in_last};
${unused.join("")}
  pqlab_shell #(
    .InBits(${inBits}),
    .OutBits(${outBits}),
    .RowBits(${rowBits}),
    .Watchdog(${target.board.watchdog}),
    .IdentityBytes(${LINK_IDENTITY_BYTES + named.length}),
    .Identity({Design, 32'(Baud), 32'(ClockHz), 8'(Flags), 8'd${PROTOCOL_VERSION}})
  ) u_shell (
    .*,
    .design_rst_o(design_rst),
    .start_o(start),
    .in_valid_o(in_valid),
    .in_ready_i(in_ready),
    .in_data_o(in_data),
    .in_last_o(in_last),
    .out_valid_i(out_valid),
    .out_data_i(out_data),
    .busy_i(busy)
  );

${adapter(target, wiring)}

  // Kept whole, so that Vivado can report its area apart from the shell's.
  (* keep_hierarchy = "yes" *)
  ${target.top} ${DESIGN_INSTANCE} (
${connections(ports)}
  );

endmodule

\`default_nettype wire
`;
}

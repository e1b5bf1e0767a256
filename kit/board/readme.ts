// The README of an exported project.
import { rounded } from "../../base/format.ts";
import { type Board, LEDS, NEVER_ON_HARDWARE } from "../design/boards.ts";
import { ARM_BAUD, fabricClock, zynqClockHz } from "./clocks.ts";
import { type Target, verifyingCommand } from "./target.ts";
import type { Wrapped } from "./wrap.ts";

const code = (...lines: string[]): string => ["```sh", ...lines, "```"].join("\n");
const vivado = (script: string): string => `vivado -mode batch -source ${script}`;

function verifying(target: Target, baud: number): string {
  return `Open pqlab's Board page, or run this in the project's folder with your own port, such as \`COM4\`:

${code(verifyingCommand(target, baud))}`;
}

function uartWay({ target, speeds }: Wrapped, { cable, loader }: NonNullable<Board["uart"]>) {
  return `## Through a UART, at ${rounded(fabricClock(speeds.clockMhz).hz / 1e6)} MHz

Build \`out/pqlab.bit\`:

${code(vivado("build.tcl"))}

Program the board with either of these. It forgets the design when it is switched off.

${code(vivado("program.tcl"), `openFPGALoader -b ${loader} out/pqlab.bit`)}

${cable} ${verifying(target, speeds.baud)}`;
}

function armWay({ target, speeds }: Wrapped, { uart, arm }: Board): string {
  const needs = arm?.boardPart ? ", and Avnet's board files" : "";
  return `## Through the ARM and a DMA, at ${rounded(zynqClockHz(speeds.clockMhz) / 1e6)} MHz

Build \`out_arm/pqlab.xsa\`, which holds the bitstream. This needs Vivado 2019.2 or later${needs}.

${code(vivado(uart ? "build_arm.tcl" : "build.tcl"))}

In Vitis, make a standalone platform from that file and an empty C application on
\`ps7_cortexa9_0\`, add the files of \`arm/\`, and run it over JTAG. That also programs the fabric and
sets its clock. The program relays frames between the board's USB-UART socket and the DMA, and times
each batch with the ARM's own timer. ${verifying(target, ARM_BAUD)}`;
}

export function projectReadme(wrapped: Wrapped, board: Board, warnings: string[]): string {
  const { target, hash } = wrapped;
  const sections = [
    `# ${target.title}, on the ${board.title}`,
    `pqlab exported this for \`${target.id}\` and the part \`${board.part}\`. The design's hash is\n\`${hash}\`. To change the design or the clock, export it again: the hash, the baud\ndivisor and the predicted cycles are all in \`shell/\`.`,
    NEVER_ON_HARDWARE,
    ...warnings.map((warning) => `**Warning.** ${warning}`),
    board.uart && uartWay(wrapped, board.uart),
    board.arm && armWay(wrapped, board),
    `## Reports

A build fails, and leaves no bitstream to program, if any slack is negative. Either way it writes
\`timing.rpt\`, \`utilization.rpt\` and, for your design without the shell, \`design_utilization.rpt\`.
Drop them on the Board page, or give one to \`pqlab report\`.`,
    board.leds.length && `## LEDs\n\n${LEDS.map((name, at) => `- LD${at}: ${name}`).join("\n")}`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

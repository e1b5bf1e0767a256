// The Verilog of memories, streams and scalar ports, with the names and timing that Vitis gives them.
import { chunk } from "es-toolkit";
import { addressBits } from "../bits.ts";
import type { Block, Design, Fifo, Memory, Node } from "../design.ts";
import { Refusal } from "../refusal.ts";
import { anyOf, literal, type Module, oneOf, rangeOf } from "./module.ts";

/** Vitis adds `_r` to a port whose name is one of Verilog's words. */
export const KEYWORDS = new Set(
  `alias always and assign assume automatic before begin bind bins bit buf byte case casex casez
  cell chandle checker clocking cmos config const constraint context cover cross deassign default
  defparam design disable dist do edge else end event eventually expect final for force foreach
  forever fork function generate genvar global iff implements implies import include initial inout
  input inside instance integer interconnect interface intersect join large let library local
  localparam logic longint matches medium modport module nand negedge new nmos nor not null or
  output package packed parameter pmos posedge primitive priority program property pull0 pull1
  pulldown pullup pure rand randc real realtime ref reg release repeat scalared sequence shortint
  signed small soft solve specify string strong strong0 strong1 super supply0 supply1 table tagged
  task this throughout time tran tri tri0 tri1 type unique unsigned until use uwire var vectored
  wait wand weak weak0 weak1 wildcard wire with within wor xnor xor`.split(/\s+/),
);

export const portName = (name: string): string => (KEYWORDS.has(name) ? `${name}_r` : name);

export function addPort(
  module: Module,
  direction: "input" | "output",
  width: number,
  wanted: string,
): string {
  const name = portName(wanted);
  if (!/^[A-Za-z_]\w*$/.test(name) || !module.claim(name))
    throw new Refusal(
      `The top needs a port named ${name}, which is taken or is no Verilog name. Rename that parameter.`,
    );
  module.ports.push(`  ${direction.padEnd(6)} wire ${rangeOf(width)} ${name}`);
  return name;
}

/** When an access happens, and its arguments then. */
function accessOf(module: Module, node: Node) {
  const moment = module.startOf(node);
  const [condition, ...values] = node.args.map((arg) => module.valueAt(arg, moment));
  const when = node.args[0]?.ones
    ? module.active(moment)
    : `(${module.active(moment)} & ${condition})`;
  return { node, when, values };
}

function contentsOf({ contents, width }: Memory, name: string): string[] {
  if (!contents) return [];
  const words = contents.flatMap((word, at) =>
    word ? `${name}[${at}] = ${literal(width, word)};` : [],
  );
  const rows = chunk(words, 4).map((row) => `    ${row.join(" ")}`);
  const clearing = `    for (at = 0; at < ${contents.length}; at = at + 1) ${name}[at] = ${literal(width, 0)};`;
  return [
    `  initial begin : ${name}_contents`,
    "    integer at;",
    ...(words.length < contents.length ? [clearing] : []),
    ...rows,
    "  end",
  ];
}

export function writeMemory(module: Module, memory: Memory, accesses: Node[]): void {
  const { isPort, width, depth } = memory;
  const name = isPort ? memory.name : module.unique(memory.name);
  const lines = [
    `  // ${isPort ? "The ports of" : "The memory for"} ${memory.name.replace(/\W/g, "_")}`,
  ];
  if (!isPort) module.declarations.push(`  reg ${rangeOf(width)} ${name} [0:${depth - 1}];`);
  const portOf = (node: Node): number =>
    module.schedules.get(node.block as Block)?.slots.get(node)?.port ?? 0;
  for (const [port, nodes] of [...Map.groupBy(accesses, portOf)].sort(([a], [b]) => a - b)) {
    const drive = (part: string, bits: number, value: string): string => {
      const signal = `${name}_${part}${port}`;
      const target = isPort
        ? addPort(module, "output", bits, signal)
        : module.declare("wire", bits, signal);
      lines.push(`  assign ${target} = ${value};`);
      return signal;
    };
    const users = nodes.map((node) => accessOf(module, node));
    const stores = users.filter(({ node }) => node.op === "store");
    const loads = users.filter(({ node }) => node.op === "load");
    const address = drive(
      "address",
      addressBits(depth),
      oneOf(users.map(({ when, values }) => [when, values[0] ?? ""])),
    );
    const enable = drive("ce", 1, `~ap_stall & (${anyOf(users.map(({ when }) => when))})`);
    const actions: string[] = [];
    if (stores.length) {
      const write = drive("we", 1, `~ap_stall & (${anyOf(stores.map(({ when }) => when))})`);
      const data = drive(
        "d",
        width,
        oneOf(stores.map(({ when, values }) => [when, values[1] ?? ""])),
      );
      actions.push(`    if (${write}) ${name}[${address}] <= ${data};`);
    }
    if (loads.length) {
      const data = isPort
        ? addPort(module, "input", width, `${name}_q${port}`)
        : module.declare("reg", width, `${name}_q${port}`);
      for (const { node } of loads) lines.push(`  assign ${module.nameOf(node)} = ${data};`);
      actions.push(`    ${data} <= ${name}[${address}];`);
    }
    if (!isPort) lines.push(`  always @(posedge ap_clk) if (${enable}) begin`, ...actions, "  end");
  }
  module.sections.push([...lines, ...contentsOf(memory, name)].join("\n"));
}

const FIFO_IN = { direction: "input", data: "dout", allows: "empty_n", asks: "read" } as const;
const FIFO_OUT = { direction: "output", data: "din", allows: "full_n", asks: "write" } as const;

export function writeFifo(module: Module, { name, width }: Fifo, accesses: Node[]): void {
  const isInput = accesses[0]?.op === "read";
  const other = accesses.find(({ op }) => op !== accesses[0]?.op);
  if (other)
    throw new Refusal(
      `The stream ${name} is both read and written, and a port goes one way.`,
      other.place,
    );
  const users = accesses.map((node) => accessOf(module, node));
  const wants = module.declare("wire", 1, module.unique(`${name}_wanted`));
  const side = isInput ? FIFO_IN : FIFO_OUT;
  const data = addPort(module, side.direction, width, `${name}_${side.data}`);
  const allows = addPort(module, "input", 1, `${name}_${side.allows}`);
  const asks = addPort(module, "output", 1, `${name}_${side.asks}`);
  module.stalls.push(`(${wants} & ~${allows})`);
  const lines = [
    `  // The stream ${name}`,
    `  assign ${wants} = ${anyOf(users.map(({ when }) => when))};`,
    `  assign ${asks} = ${wants} & ~ap_stall;`,
    ...(isInput
      ? accesses.map((node) => `  assign ${module.nameOf(node)} = ${data};`)
      : [`  assign ${data} = ${oneOf(users.map(({ when, values }) => [when, values[0] ?? ""]))};`]),
  ];
  module.sections.push(lines.join("\n"));
}

/** A pointer that is both read and written is split into `_i` and `_o`. */
export function addInputs(module: Module, design: Design, used: Node[]): void {
  for (const node of new Set([...design.inputs, ...used])) {
    const isSplit = design.outputs.some(({ name }) => name === node.name);
    module.setName(
      node,
      addPort(module, "input", node.width, `${node.name}${isSplit ? "_i" : ""}`),
    );
  }
}

export function writeOutputs(module: Module, design: Design, used: Node[]): void {
  const end = module.lastMoment(design.body.at(-1) as Block);
  const lines = design.outputs.flatMap(({ name, value, written }) => {
    const port = addPort(
      module,
      "output",
      value.width,
      used.some((input) => input.name === name) ? `${name}_o` : name,
    );
    const data = `  assign ${port} = ${module.valueAt(value, end)};`;
    if (!written) return data;
    const valid = addPort(module, "output", 1, `${port}_ap_vld`);
    return [data, `  assign ${valid} = ap_done & ${module.valueAt(written, end)};`];
  });
  if (lines.length) module.sections.push(["  // Results", ...lines].join("\n"));
}

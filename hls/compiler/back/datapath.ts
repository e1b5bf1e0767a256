// The Verilog of the operations: one wire each, and the multipliers that they share.
import { type Block, isConstant, isEffect, type Node } from "../design.ts";
import type { Multiplier } from "./bind.ts";
import { factorsOf } from "./delays.ts";
import type { Demand } from "./live.ts";
import { literal, type Module, oneOf } from "./module.ts";

const SYMBOLS: Partial<Record<Node["op"], string>> = {
  add: "+",
  sub: "-",
  and: "&",
  or: "|",
  xor: "^",
  shl: "<<",
  lshr: ">>",
  eq: "==",
  ult: "<",
};

/** The low `from` bits of a signal, as `to` bits with their sign. */
function resized(name: string, from: number, to: number): string {
  const low = `${name}[${Math.min(from, to) - 1}:0]`;
  return to <= from ? low : `{{${to - from}{${name}[${from - 1}]}}, ${low}}`;
}

function expressionOf(module: Module, node: Node): string {
  const { op, width, args } = node;
  const [a = "", b, c] = args.map((arg) => module.valueAt(arg, module.startOf(node)));
  const from = args[0]?.width ?? 0;
  if (op === "select") return `${a} ? ${b} : ${c}`;
  if (op === "slt") return `$signed(${a}) < $signed(${b})`;
  if (op === "ashr") return `$signed(${a}) >>> ${b}`;
  if (op === "zext") return `{${literal(width - from, 0)}, ${a}}`;
  if (op === "sext" || op === "trunc") return resized(a, from, width);
  if (op === "xor" && args[1]?.zeros === 0n && isConstant(args[1])) return `~${a}`;
  return op === "copy" ? a : `${a} ${SYMBOLS[op]} ${b}`;
}

export function writeBlock(module: Module, block: Block): void {
  const nodes = block.nodes.filter((node) => !isEffect(node) && node.op !== "mul");
  const byCycle = Map.groupBy(nodes, (node) => module.startOf(node).cycle);
  for (const [cycle, own] of [...byCycle].sort(([a], [b]) => a - b)) {
    const lines = own.map((node, at) => {
      const isNewLine = node.place && node.place.line !== own[at - 1]?.place?.line;
      const where = isNewLine
        ? `  // ${node.place?.file.replace(/[^\w.-]/g, "_")}:${node.place?.line}`
        : "";
      return `  assign ${module.nameOf(node)} = ${expressionOf(module, node)};${where}`;
    });
    module.sections.push(`  // ${module.statesOf(block)}, cycle ${cycle}\n${lines.join("\n")}`);
  }
}

export function writeMultiplier(module: Module, { bits, users }: Multiplier, demand: Demand): void {
  const name = module.unique("multiplier");
  const inputs = bits.map((width, side) => {
    const choices = users.map((user): [string, string] => {
      const { node, bits: own } = factorsOf(user, demand)[side] as { node: Node; bits: number };
      const moment = module.startOf(user);
      const value = isConstant(node)
        ? literal(width, BigInt.asUintN(width, BigInt.asIntN(own, node.ones)))
        : resized(module.valueAt(node, moment), own, width);
      return [module.active(moment), value];
    });
    return `  assign ${module.declare("wire", width, `${name}_${"ab"[side]}`)} = ${oneOf(choices)};`;
  });
  const width = bits[0] + bits[1];
  module.declare("wire", width, name);
  const results = users.map(
    (user) => `  assign ${module.nameOf(user)} = ${resized(name, width, user.width)};`,
  );
  const product = `  assign ${name} = $signed(${name}_a) * $signed(${name}_b);`;
  const lines = users.map(({ place }) => place?.line);
  module.sections.push(
    [
      `  // A multiplier, for line ${[...new Set(lines)].join(", ")}`,
      ...inputs,
      product,
      ...results,
    ].join("\n"),
  );
}

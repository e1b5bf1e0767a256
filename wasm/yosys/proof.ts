// Whether two combinational designs agree on every input.

import { sumBy } from "es-toolkit";
import { isError, showDiagnostic } from "../../base/diagnostic.ts";
import { powerUp } from "../netlist/simulator.ts";
import type { Simulator } from "../simulator.ts";
import { equalByAlgebra } from "./algebra.ts";
import { compile, type Design } from "./compile.ts";
import { DESIGN_LIMITS } from "./limits.ts";
import type { DesignSource, Reading } from "./slang.ts";
import { failureOf, type Yosys } from "./yosys.ts";

type Values = Record<string, bigint>;

type Undecided = { result: "undecided"; reason: string };

export type Proof =
  | { result: "proved"; method: "algebra" | "exhaustive" | "SAT"; inputBits: number }
  | { result: "counterexample"; inputs: Values; expected: Values; got: Values }
  | Undecided;

/** How a search for inputs that tell two designs apart ended. */
type Search = { result: "none" } | { result: "found"; inputs: Values } | Undecided;

const undecided = (reason: string): Undecided => ({ result: "undecided", reason });

const portsOf = ({ program }: Design, role: "input" | "output") =>
  program.signals.filter((signal) => signal.role === role);

function outputsFor(simulator: Simulator, inputs: Values, names: readonly string[]): Values {
  for (const [name, value] of Object.entries(inputs)) simulator.signal(name).set(value);
  return Object.fromEntries(names.map((name) => [name, simulator.signal(name).getBig()]));
}

function tryEveryInput(
  reference: Design,
  ours: Simulator,
  theirs: Simulator,
  bits: number,
): Search {
  const pairs = (role: "input" | "output") =>
    portsOf(reference, role).map(({ name }) => [ours.signal(name), theirs.signal(name)] as const);
  const inputs = pairs("input");
  const outputs = pairs("output");
  for (let all = 0; all < 2 ** bits; all++) {
    let rest = all;
    for (const [a, b] of inputs) {
      const value = rest & ((1 << a.width) - 1);
      a.set(value);
      b.set(value);
      rest >>>= a.width;
    }
    for (const [a, b] of outputs) {
      if (a.width > 53 ? a.getBig() === b.getBig() : a.get() === b.get()) continue;
      const values = inputs.map(([port]) => [port.name, port.getBig()]);
      return { result: "found", inputs: Object.fromEntries(values) };
    }
  }
  return { result: "none" };
}

/** By Yosys's SAT solver, on a circuit whose one output says that the designs differ. */
async function solve(yosys: Yosys, designs: { top: string; reading: Reading }[]): Promise<Search> {
  const parts: Record<string, string> = {};
  for (const [at, { top, reading }] of designs.entries()) {
    const prepare = `delete t:$print t:$check; memory; setundef -zero; rename ${top} side${at}`;
    const run = await yosys(`${reading.command}; ${prepare}; write_rtlil side.il`, reading.files);
    if (!run.ok) return undecided(failureOf(run).message);
    parts[`${at}.il`] = run.read("side.il");
  }
  const miter = "read_rtlil 0.il; read_rtlil 1.il; miter -equiv -flatten side0 side1 both";
  // ABC first merges the gates that it finds equal, which leaves the solver little to do.
  const gates = "opt_clean; simplemap; opt_expr; opt_clean";
  const merged = "abc -g AND,XOR -script +strash;ifraig;map ; opt_clean";
  const run = await yosys(
    `${miter}; hierarchy -top both; ${gates}; ${merged}; sat -prove trigger 0 -show-inputs both`,
    parts,
  );
  if (!run.ok) return undecided(failureOf(run).message);
  if (run.log.includes("no model found: SUCCESS")) return { result: "none" };
  const rows = [...run.log.matchAll(/^ +\\in_(\S+) +\S+ +\S+ +([01]+)$/gm)];
  const values = rows.map(([, name, bits]) => [name, BigInt(`0b${bits}`)]);
  return { result: "found", inputs: Object.fromEntries(values) };
}

export async function prove(
  yosys: Yosys,
  source: DesignSource,
  specification: DesignSource,
): Promise<Proof> {
  const equalOn = await equalByAlgebra(yosys, source, specification);
  if (equalOn) return { result: "proved", method: "algebra", inputBits: equalOn };
  const sides = [];
  for (const side of [specification, source]) {
    const { design, reading, diagnostics } = await compile(yosys, side);

    if (!design || !reading)
      return undecided(diagnostics.filter(isError).map(showDiagnostic)[0] ?? "");
    if (!design.isCombinational)
      return undecided(
        `${side.top} has registers or latches, and only combinational blocks can be proved.`,
      );
    if (design.program.signals.some(({ role, depth }) => role !== "internal" && depth))
      return undecided(`${side.top} has an array as a port.`);
    sides.push({
      top: side.top,
      design,
      reading,
      simulator: await powerUp(design.program, { seed: sides.length }),
    });
  }
  const [ours, theirs] = sides;
  const signature = ({ program }: Design): string =>
    program.signals
      .flatMap(({ role, name, width }) => (role === "internal" ? [] : `${role} ${name} ${width}`))
      .sort()
      .join();
  if (!ours || !theirs || signature(ours.design) !== signature(theirs.design)) {
    return undecided(`${source.top} and ${specification.top} do not have the same ports.`);
  }
  const inputBits = sumBy(portsOf(ours.design, "input"), ({ width }) => width);
  const method = inputBits <= DESIGN_LIMITS.exhaustiveBits ? "exhaustive" : "SAT";
  const search =
    method === "SAT"
      ? await solve(yosys, sides)
      : tryEveryInput(ours.design, ours.simulator, theirs.simulator, inputBits);
  if (search.result === "none") return { result: "proved", method, inputBits };
  if (search.result === "undecided") return search;
  const { inputs } = search;
  const names = portsOf(ours.design, "output").map(({ name }) => name);
  const expected = outputsFor(ours.simulator, inputs, names);
  const got = outputsFor(theirs.simulator, inputs, names);
  return names.some((name) => expected[name] !== got[name])
    ? { result: "counterexample", inputs, expected, got }
    : undecided("the result depends on a value that is undriven or undefined.");
}

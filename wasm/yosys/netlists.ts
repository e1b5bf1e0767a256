// A design written out again as a netlist, in Verilog.

import type { Diagnostic } from "../../base/diagnostic.ts";
import { type DesignSource, elaborate } from "./slang.ts";
import type { Yosys } from "./yosys.ts";

export interface WrittenNetlist {
  diagnostics: Diagnostic[];
  /** Absent if there is an error. */
  verilog?: string;
}

/** The attributes by which Vivado's users keep a register, an instance or a module as it is. */
const KEEPING = ["keep", "dont_touch", "keep_hierarchy"].flatMap((name) => [
  name,
  name.toUpperCase(),
]);
const marked = (kind: "a" | "A"): string => KEEPING.map((name) => `${kind}:${name}`).join(" ");

const RECIPES = {
  /** Whole words and their operators, with no names but the ports'. */
  anonymous: { flags: "", steps: ["memory", "opt -purge", "rename -hide", "opt_clean -purge"] },
  /** The gates and flip-flops that Yosys's generic synthesis leaves. */
  synthesized: {
    flags: "--keep-hierarchy",
    steps: [
      `select -set marked ${marked("a")}`,
      `setattr -mod -set keep_hierarchy 1 ${marked("A")}`,
      "setattr -set keep_hierarchy 1 @marked c:* %i",
      "setattr -set keep 1 @marked w:* %i",
      "opt_clean",
      // Yosys keeps only the name of a marked wire, unless its flip-flop is marked too.
      "setattr -set keep 1 a:keep %a %ci1:+[Q] t:*dff* %i",
      "synth -flatten -noabc",
    ],
  },
};

export type Recipe = keyof typeof RECIPES;

export async function writeNetlist(
  yosys: Yosys,
  source: DesignSource,
  recipe: Recipe,
): Promise<WrittenNetlist> {
  const { flags, steps } = RECIPES[recipe];
  const script = ["delete t:$print t:$check", ...steps, "write_verilog -noattr pqlab-netlist.v"];
  const { diagnostics, run } = await elaborate(yosys, source, flags, script.join("; "));
  // The first comment has Yosys's version and the place where it was built.
  return { diagnostics, verilog: run?.read("pqlab-netlist.v").replace(/^\/\*.*\*\/\s*/, "") };
}

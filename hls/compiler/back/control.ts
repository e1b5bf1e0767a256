// The Verilog of the state machine. It is one-hot: a token moves through each block's cycles, and
// from the end of one block to the start of the next. A pipeline has a token for each iteration.
import { addressBits } from "../bits.ts";
import {
  allSteps,
  type Block,
  type Call,
  type Carried,
  type Design,
  type Loop,
  type Node,
  type Step,
} from "../design.ts";
import { anyOf, literal, type Module, type Moment } from "./module.ts";

class Control {
  /** What sends the token to each block. */
  readonly entries = new Map<Block, string[]>();
  readonly #module: Module;
  readonly #calls: Map<Call["routine"], Call[]>;
  readonly #callers = new Map<Call["routine"], string>();

  constructor(module: Module, design: Design) {
    this.#module = module;
    const calls = allSteps(design).filter((step) => step.kind === "call");
    this.#calls = Map.groupBy(calls, ({ routine }) => routine);
    for (const [routine, { length }] of this.#calls)
      this.#callers.set(
        routine,
        module.declare("reg", addressBits(length), module.unique(`${routine.name}_caller`)),
      );
  }

  link(steps: readonly Step[]): void {
    for (const [at, step] of steps.entries()) {
      if (step.kind === "block") continue;
      const before = this.#module.lastMoment(steps[at - 1] as Block);
      const after = steps[at + 1] as Block;
      const enters = this.#when(before, step.guard);
      if (!step.guard.ones) this.#enter(after, this.#when(before, step.guard, "~"));
      this.#move(enters, step.kind === "loop" ? step.carried : step.moves, "first", before);
      this.#enter((step.kind === "loop" ? step : step.routine).body[0] as Block, enters);
      this.#enter(after, step.kind === "loop" ? this.#loop(step) : this.#call(step, enters));
    }
  }

  /** Returns the condition under which it ends. */
  #loop({ body, again, carried }: Loop): string {
    const first = body[0] as Block;
    const end = this.#module.lastMoment(body.at(-1) as Block);
    const { interval, slots } = this.#module.schedules.get(first) ?? {};
    this.#enter(first, this.#when(interval ? { block: first, cycle: interval - 1 } : end, again));
    for (const move of carried) {
      const moment = interval
        ? { block: first, cycle: (slots?.get(move.register)?.ready ?? 0) + interval }
        : end;
      this.#move(this.#when(moment, again), [move], "next", moment);
    }
    this.link(body);
    return this.#when(end, again, "~");
  }

  /** The routine notes which call entered it. Returns the condition under which it ends for this one. */
  #call(call: Call, enters: string): string {
    const calls = this.#calls.get(call.routine) ?? [];
    const caller = this.#callers.get(call.routine);
    const number = literal(addressBits(calls.length), calls.indexOf(call));
    this.#module.update(enters, `${caller} <= ${number};`);
    const end = this.#module.lastMoment(call.routine.body.at(-1) as Block);
    return `(${this.#module.active(end)} & (${caller} == ${number}))`;
  }

  #when(moment: Moment, condition: Node, negation = ""): string {
    const active = this.#module.active(moment);
    return condition.ones && !negation
      ? active
      : `(${active} & ${negation}${this.#module.valueAt(condition, moment)})`;
  }

  #move(when: string, moves: Carried[], side: "first" | "next", moment: Moment): void {
    for (const { register, [side]: value } of moves)
      if (value)
        this.#module.update(
          when,
          `${this.#module.nameOf(register)} <= ${this.#module.valueAt(value, moment)};`,
        );
  }

  #enter(block: Block, when: string): void {
    this.entries.set(block, [...(this.entries.get(block) ?? []), when]);
  }
}

export function nameStates(module: Module, steps: readonly Step[], stem: string): void {
  for (const step of steps) {
    if (step.kind === "block") module.nameState(step, `${stem}_state`);
    if (step.kind === "loop") nameStates(module, step.body, step.label);
  }
}

/** Bit 0 takes the token from `entry`, and each cycle moves it up by one. */
function writeShiftRegister(module: Module, register: string, bits: number, entry: string): void {
  module.declare("reg", bits, register);
  const shifted = bits > 1 ? `{${register}[${bits - 2}:0], ${entry}}` : entry;
  module.update("", `${register} <= ${shifted};`);
  module.resets.push(`${register} <= ${literal(bits, 0)};`);
}

/** The top's first cycle is the one in which ap_start is seen, so it has no register of its own. */
function writeFirstStates(module: Module, states: string, length: number): void {
  const later = `${states}_later`;
  const bits = length > 1 ? `${later}, ap_waiting & ap_start` : "ap_waiting & ap_start";
  module.sections.push(`  assign ${module.declare("wire", length, states)} = {${bits}};`);
  if (length > 1) writeShiftRegister(module, later, length - 1, `${states}[0]`);
}

export function writeControl(module: Module, design: Design): void {
  const control = new Control(module, design);
  for (const { body } of [design, ...design.routines]) control.link(body);
  const first = design.body[0] as Block;
  const end = module.lastMoment(design.body.at(-1) as Block);
  for (const [block, { length }] of module.schedules) {
    const states = module.statesOf(block);
    if (block === first) writeFirstStates(module, states, length);
    else writeShiftRegister(module, states, length, anyOf(control.entries.get(block) ?? []));
  }
  module.declare("reg", 1, "ap_waiting");
  module.update("", `ap_waiting <= ${module.active(end)} | (ap_waiting & ~ap_start);`);
  module.resets.push("ap_waiting <= 1'b1;");
  for (const { register, first: atReset, next } of design.statics) {
    if (next)
      module.update(
        module.active(end),
        `${module.nameOf(register)} <= ${module.valueAt(next, end)};`,
      );
    module.resets.push(
      `${module.nameOf(register)} <= ${literal(register.width, atReset?.ones ?? 0)};`,
    );
  }
  module.sections.push(
    [
      "  // The handshake. A stream that is empty or full holds the whole design still.",
      `  assign ${module.declare("wire", 1, "ap_stall")} = ${anyOf(["ap_rst", ...module.stalls])};`,
      `  assign ap_done = ${module.active(end)} & ~ap_stall;`,
      "  assign ap_ready = ap_done;",
      "  assign ap_idle = ap_waiting & ~ap_start;",
    ].join("\n"),
  );
}

// The design between lowering and scheduling: blocks of operations, in loops and shared routines.
// Branches are gone. An operation with an effect has a condition, and values meet in `select`s.
import type { Place } from "./refusal.ts";

export type PureOp =
  | ("add" | "sub" | "mul" | "and" | "or" | "xor" | "shl" | "lshr" | "ashr")
  | ("eq" | "ult" | "slt" | "select" | "trunc" | "zext" | "sext");
/** The first argument of each is its condition. Then come the address, and the data. */
export type Effect = "load" | "store" | "read" | "write";

/** The bits that are sure to be 0, and those that are sure to be 1. A constant's value is `ones`. */
export interface Masks {
  zeros: bigint;
  ones: bigint;
}

/** What is known of a value before it is computed. */
export interface Known extends Masks {
  /** The bits that it needs as a signed number. */
  signedBits: number;
}

export interface Node extends Known {
  id: number;
  /** A `register` is written from outside any block. A `copy` keeps a routine's result. */
  op: PureOp | Effect | "const" | "input" | "register" | "copy";
  width: number;
  args: Node[];
  /** Constants, inputs and registers are in none. */
  block?: Block;
  place?: Place;
  /** Of the variable that first took it, or of the port. */
  name?: string;
  target?: Memory | Fifo;
}

export interface Memory {
  kind: "memory";
  name: string;
  /** As the source names the whole array. */
  variable: string;
  width: number;
  depth: number;
  isPort: boolean;
  /** Of a global or static array. */
  contents?: bigint[];
}

export interface Fifo {
  kind: "fifo";
  name: string;
  variable: string;
  width: number;
}

/** A DEPENDENCE pragma. A `distance` of Infinity denies the dependence. */
export interface Assurance {
  covers(memory: Memory): boolean;
  across: "inter" | "intra";
  direction?: string;
  distance: number;
}

export interface Block {
  kind: "block";
  /** In the order of the source, so each comes after its arguments. */
  nodes: Node[];
  assurances: Assurance[];
}

/** A register that takes `first` as a loop begins, and `next` as it goes round. */
export interface Carried {
  register: Node;
  first?: Node;
  next?: Node;
}

/** It runs if `guard` holds, and then for as long as `again` does. */
export interface Loop {
  kind: "loop";
  label: string;
  place?: Place;
  guard: Node;
  carried: Carried[];
  body: Step[];
  again: Node;
  /** What PIPELINE asks for. The body is then one block. */
  targetInterval?: number;
  /** Why it is not pipelined, though that was asked for. */
  obstacle?: string;
  /** From LOOP_TRIPCOUNT. */
  trips?: { min: number; max: number };
}

/** A function with INLINE off: one piece of hardware, which its calls take turns in. */
export interface Routine {
  name: string;
  body: Step[];
}

export interface Call {
  kind: "call";
  guard: Node;
  routine: Routine;
  moves: Carried[];
}

/** A list of steps begins and ends with a block, and has one between any two others. */
export type Step = Block | Loop | Call;

export interface Output {
  /** Of the parameter. `ap_return` has no `written`. */
  name: string;
  value: Node;
  written?: Node;
}

export interface Design {
  top: string;
  /** LLVM's name for it. */
  symbol: string;
  parameters: Parameter[];
  body: Step[];
  routines: Routine[];
  /** Scalars that come by value are ports even if they are not used. */
  inputs: Node[];
  outputs: Output[];
  /** Static and global scalars: `first` is their value at reset, and `next` at the end of a call. */
  statics: Carried[];
}

export const isEffect = ({ op }: Node): boolean => /^(load|store|read|write)$/.test(op);
export const isConstant = ({ op }: Node): boolean => op === "const";

/** Of an effect. */
export const conditionOf = ({ args }: Node): Node => args[0] as Node;
/** Of a load or a store. */
export const addressOf = ({ args }: Node): Node => args[1] as Node;

/** Every step, those inside loops too, in order. */
function stepsIn(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => (step.kind === "loop" ? [step, ...stepsIn(step.body)] : step));
}

export const allSteps = ({ body, routines }: Design): Step[] =>
  stepsIn([...body, ...routines.flatMap((routine) => routine.body)]);

export function movesOf(step: Step): Carried[] {
  if (step.kind === "block") return [];
  return step.kind === "loop" ? step.carried : step.moves;
}

/** The values that decide whether a step runs, and how often. */
export function testsOf(step: Step): Node[] {
  if (step.kind === "block") return [];
  return step.kind === "loop" ? [step.guard, step.again] : [step.guard];
}

/** One scalar of a parameter: where it is in the caller's memory, and on the ports. */
export interface Element {
  offset: number;
  size: number;
  width: number;
  port: string;
  address: number;
}

/** As LLVM passes it. A `result` is the room for a struct that is returned. */
export interface Parameter {
  name: string;
  kind: "value" | "pointer" | "stream" | "result";
  elements(): Element[];
}

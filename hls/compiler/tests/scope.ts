// The variables that a generated statement may name.
import type { IntegerType } from "./integer-types.ts";

/** A scalar, an array, or a member of a struct. `[]` in the text stands for each index. */
export interface Variable {
  text: string;
  type: IntegerType;
  dimensions: number[];
  isConstant?: boolean;
  /** Of a loop counter: its least and greatest values. */
  range?: [number, number];
}

/** A whole struct, or an array of them. */
interface StructVariable {
  text: string;
  struct: string;
  dimensions: number[];
}

interface Stream {
  name: string;
  type: IntegerType;
  isInput: boolean;
}

/** A function that changes nothing, so that an expression may call it. */
interface PureFunction {
  name: string;
  parameters: IntegerType[];
}

export interface Scope {
  variables: Variable[];
  structs: StructVariable[];
  streams: Stream[];
  pureFunctions: PureFunction[];
}

export function innerScope(outer: Scope): Scope {
  return { ...outer, variables: [...outer.variables], structs: [...outer.structs] };
}

// A C++ top function with inputs to try, and what calling it gives.
import { Dice } from "./dice.ts";
import { type IntegerType, integerType } from "./integer-types.ts";

export interface Argument {
  name: string;
  kind: "value" | "pointer" | "reference" | "array" | "stream-in" | "stream-out";
  type: IntegerType;
  dimensions: number[];
  /** Of a one-dimensional array that a pragma splits. */
  banks?: { kind: "cyclic" | "block" | "complete"; count: number };
}

/** Unsigned words by argument. A result has `return` too, and an input stream's unread count. */
export type Words = Record<string, bigint[]>;

export interface Program {
  name: string;
  /** Its top function is called `top`. */
  source: string;
  args: Argument[];
  returns?: IntegerType;
  calls: Words[];
}

const CALLS = 3;
const PARAMETER =
  /^(?:const )?(?:hls::stream<(?<word>.+)>|(?<type>[^*& ]+)) ?(?<mark>[*&]?) ?(?<name>\w+)(?<sizes>(?:\[\d+\])*)$/;

export function sizeOf(dimensions: number[]): number {
  return dimensions.reduce((product, size) => product * size, 1);
}

/** A stream is an input if its name begins with `in`. */
function readArgument(parameter: string, source: string): Argument {
  const { word, type, mark, name, sizes = "" } = parameter.trim().match(PARAMETER)?.groups ?? {};
  if (!name) throw new Error(`cannot read the parameter ${parameter}`);
  const dimensions = (sizes.match(/\d+/g) ?? []).map(Number);
  const argument = { name, type: integerType(word ?? type ?? ""), dimensions };
  if (word) return { ...argument, kind: name.startsWith("in") ? "stream-in" : "stream-out" };
  if (!sizes && !mark) return { ...argument, kind: "value" };
  if (!sizes) return { ...argument, kind: mark === "*" ? "pointer" : "reference" };
  const body = source.slice(source.indexOf(" top("));
  const [, kind, factor] =
    body.match(`variable=${name} (?:type=)?(cyclic|block|complete)(?: factor=(\\d+))?`) ?? [];
  const banks = kind && ({ kind, count: Number(factor ?? dimensions[0]) } as Argument["banks"]);
  return { ...argument, kind: "array", banks: banks || undefined };
}

/** Reads the top function's signature from the source, and draws its inputs. */
export function programFrom(name: string, source: string, seed: number, streamWords = 64): Program {
  const [, returned = "", parameters = ""] = source.match(/(\S+) top\(([^)]*)\)/) ?? [];
  const args = parameters.split(",").map((parameter) => readArgument(parameter, source));
  const dice = new Dice(seed);
  const draw = ({ name, kind, type, dimensions }: Argument): [string, bigint[]] => {
    const streamed = kind === "stream-in" ? streamWords : 0;
    const length = kind.startsWith("stream") ? streamed : sizeOf(dimensions);
    return [name, Array.from({ length }, () => dice.bits(type.width))];
  };
  return {
    name,
    source,
    args,
    returns: returned === "void" ? undefined : integerType(returned),
    calls: Array.from({ length: CALLS }, () => Object.fromEntries(args.map(draw))),
  };
}

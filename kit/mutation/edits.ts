// The places in a source where one small change can be made, and each such change.
import { type SourceLanguage, type Token, tokensOf } from "../design/tokens.ts";

export interface Edit {
  from: number;
  to: number;
  text: string;
  /** What was done, where the changed line does not show it. */
  note?: string;
}

/** One token among its neighbours. */
interface Place {
  language: SourceLanguage;
  source: string;
  tokens: readonly Token[];
  index: number;
  token: Token;
}

const SWAPS: Record<string, string[]> = {
  "+": ["-"],
  "-": ["+"],
  "*": ["+"],
  "**": ["*"],
  "/": ["*"],
  "//": ["*"],
  "%": ["+"],
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "==": ["!=", ">="],
  "!=": ["==", "<"],
  "<<": [">>"],
  ">>": ["<<"],
  ">>>": [">>"],
  "&": ["|"],
  "|": ["&", "^"],
  "^": ["|"],
  "&&": ["||"],
  "||": ["&&"],
  "+=": ["-=", "="],
  "-=": ["+="],
  "^=": ["|=", "="],
  "%=": ["+="],
  and: ["or"],
  or: ["and"],
};
const DROPPED = ["!", "~", "-", "not"];
const KEYWORDS = /^(and|or|not|if|else|in|for|return|yield|lambda|import|assert|begin|assign)$/;
const TYPES = /^(logic|wire|reg|signed|input|output|ap_u?int|stream)$/;
const OPENING = ["(", "[", "{"];
const CLOSING = [")", "]", "}"];
const RADIX: Record<string, string> = { b: "0b", o: "0o", d: "", h: "0x" };
const BASE: Record<string, number> = { "0b": 2, "0o": 8, "": 10, "0x": 16 };

const endOf = ({ at, text }: Token): number => at + text.length;
const near = ({ tokens, index }: Place, step: number): string => tokens[index + step]?.text ?? "";
const replacing = (token: Token, text: string): Edit => ({
  from: token.at,
  to: endOf(token),
  text,
});
const inserting = (at: number, text: string): Edit => ({ from: at, to: at, text });

/** The first token from `start` on that is one of `ends` or closes a bracket, outside any others. */
function until(tokens: readonly Token[], start: number, ends: string[] = []): Token | undefined {
  let depth = 0;
  return tokens.slice(start).find(({ text }) => {
    if (depth === 0 && [...ends, ...CLOSING].includes(text)) return true;
    depth += Number(OPENING.includes(text)) - Number(CLOSING.includes(text));
    return false;
  });
}

function followsOperand({ tokens, index }: Place): boolean {
  const last = tokens[index - 1];
  if (!last) return false;
  return last.kind === "symbol" ? CLOSING.includes(last.text) : !KEYWORDS.test(last.text);
}

/** In Verilog, `<=` assigns if it is in no bracket and its statement has not assigned yet. */
function isAssignment({ language, tokens, index, token }: Place): boolean {
  if (language !== "verilog" || token.text !== "<=") return false;
  const earlier = tokens.slice(0, index).findLast(({ text }) => [";", "=", "<="].includes(text));
  return (
    earlier?.text !== "=" && earlier?.text !== "<=" && until(tokens, index, [";"])?.text === ";"
  );
}

function operators(place: Place): Edit[] {
  const { token } = place;
  if (token.kind === "string" || isAssignment(place)) return [];
  if (!followsOperand(place)) return DROPPED.includes(token.text) ? [replacing(token, "")] : [];
  const swaps = Object.hasOwn(SWAPS, token.text) ? SWAPS[token.text] : [];
  return (swaps ?? []).map((text) => replacing(token, text));
}

function offByOne(literal: string): string[] {
  if (/^'[01]$/.test(literal)) return [literal === "'0" ? "'1" : "'0"];
  const [, head = "", width, radix = "d", digits = ""] =
    /^((\d*)'s?([bodh])|0x)?([\da-f_]+)$/i.exec(literal) ?? [];
  const prefix = head === "0x" ? head : (RADIX[radix.toLowerCase()] ?? "");
  if (!digits || (!prefix && /[a-f]/i.test(digits))) return [];
  const value = BigInt(prefix + digits.replaceAll("_", ""));
  return [value + 1n, value - 1n]
    .filter((other) => other >= 0n && (!width || other < 2n ** BigInt(width)))
    .map((other) => head + other.toString(BASE[prefix]));
}

function constants(place: Place): Edit[] {
  const isWidthOfCast = near(place, 1) === "'";
  if (place.token.kind !== "number" || isWidthOfCast) return [];
  return offByOne(place.token.text).map((text) => replacing(place.token, text));
}

/** A condition always holds, or never does. */
function conditions({ language, tokens, index, token }: Place): Edit[] {
  if (token.text === "?") return ["&& 0 ", "|| 1 "].map((text) => inserting(token.at, text));
  if (token.text !== "if") return [];
  const isPython = language === "python";
  const first = tokens[index + (isPython ? 1 : 2)];
  const end = isPython ? until(tokens, index + 1, [":", "else"]) : until(tokens, index + 2);
  const last = end && tokens[tokens.indexOf(end) - 1];
  if (!first || !last) return [];
  return (isPython ? ["True", "False"] : ["1", "0"]).map((text) => ({
    from: first.at,
    to: endOf(last),
    text,
  }));
}

/** One use of a reset, a start or a handshake is left out. */
function controls(place: Place): Edit[] {
  const { language, token } = place;
  const isControl = /^(rst|reset|start|write|(\w+_)?(valid|ready))_i$/.test(token.text);
  const isInPorts = !place.source.slice(0, token.at).includes(");");
  if (language !== "verilog" || !isControl || isInPorts || near(place, -1) === ".") return [];
  return [replacing(token, "1'b0")];
}

/** A register is not written. */
function assignments(place: Place): Edit[] {
  const { source, tokens, index, token } = place;
  const end = isAssignment(place) && until(tokens, index, [";"]);
  const lineStart = source.lastIndexOf("\n", token.at) + 1;
  const target = /(\{[^{}]*\}|\w+(\[[^\]]*\])*)\s*$/.exec(source.slice(lineStart, token.at));
  if (!end || !target) return [];
  const from = lineStart + target.index;
  return [{ from, to: end.at, text: `/* ${source.slice(from, end.at)} */` }];
}

function shorterLoops(place: Place): Edit[] {
  const { language, tokens, index, token } = place;
  if (language === "python") {
    const end = token.text === "range" && until(tokens, index + 2);
    return end ? [inserting(endOf(end), "[:-1]")] : [];
  }
  const first = token.text === "for" && until(tokens, index + 2, [";"]);
  const second = first && until(tokens, tokens.indexOf(first) + 1, [";"]);
  // A bound that is a number is shortened as a constant.
  const isNamed = second && tokens[tokens.indexOf(second) - 1]?.kind === "name";
  return isNamed ? [inserting(second.at, " - 1")] : [];
}

/** A function works only for the first value that one of its parameters is given. */
function fixedParameters(place: Place): Edit[] {
  const { language, source, tokens, index, token } = place;
  const closing = language === "python" && token.text === "def" && until(tokens, index + 3);
  const colon = closing && until(tokens, tokens.indexOf(closing) + 1, [":"]);
  const indent = colon && /^[ \t]*\n+([ \t]+)/.exec(source.slice(endOf(colon)))?.[1];
  if (!closing || !colon || !indent) return [];
  const names: string[] = [];
  for (let at = index + 3; at < tokens.indexOf(closing); ) {
    if (tokens[at]?.kind === "name") names.push(tokens[at]?.text ?? "");
    at = tokens.indexOf(until(tokens, at, [","]) ?? closing) + 1;
  }
  return names.map((name) => {
    const fixing = `${name} = globals().setdefault("${near(place, 1)} ${name}", ${name})`;
    const note = `${near(place, 1)} keeps its first ${name}`;
    return { ...inserting(endOf(colon), `\n${indent}${fixing}`), note };
  });
}

/** The widths in a declaration. A wider one is seldom wrong, and a narrower one draws a warning. */
function widthsAmong(tokens: readonly Token[]): Set<Token> {
  const widths = new Set<Token>();
  for (const [index, token] of tokens.entries()) {
    const last = tokens[index - 1];
    if (!last || !(TYPES.test(last.text) || (widths.has(last) && last.text === "]"))) continue;
    const end =
      (token.text === "[" && until(tokens, index + 1)) ||
      (token.text === "<" && until(tokens, index + 1, [">", ">>"]));
    if (end) for (const inside of tokens.slice(index, tokens.indexOf(end) + 1)) widths.add(inside);
  }
  return widths;
}

const KINDS_OF_EDIT = [
  operators,
  constants,
  conditions,
  controls,
  assignments,
  shorterLoops,
  fixedParameters,
];

export function editsOf(language: SourceLanguage, source: string): Edit[] {
  const tokens = tokensOf(language, source);
  const widths = widthsAmong(language === "python" ? [] : tokens);
  return tokens.flatMap((token, index) =>
    widths.has(token)
      ? []
      : KINDS_OF_EDIT.flatMap((edits) => edits({ language, source, tokens, index, token })),
  );
}

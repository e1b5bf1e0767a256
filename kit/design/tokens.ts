// Python, Verilog or C++ as a row of tokens, without its comments. It knows no grammar.

export type SourceLanguage = "python" | "verilog" | "cpp";

const KINDS = ["string", "number", "name", "symbol"] as const;

export interface Token {
  kind: (typeof KINDS)[number];
  text: string;
  /** Where it starts in the source. */
  at: number;
}

const C_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"`;
const PLAIN_NUMBER = String.raw`\d[\w.]*`;
const SYMBOL = String.raw`<<<|>>>|<<=|>>=|->|::|\+\+|--|\*\*|<<|>>|&&|\|\||[-+]:|[-+*%^&|<>=!]=|\S`;

/** A docstring, an attribute and a line for the preprocessor each count as a comment. */
const PATTERNS: Record<SourceLanguage, Record<"comment" | Token["kind"], string>> = {
  python: {
    comment: `#.*|"""[^]*?(?:"""|$)|'{3}[^]*?(?:'{3}|$)`,
    string: String.raw`[rbf]{0,2}(?:${QUOTED}|'(?:\\.|[^'\\\n])*')`,
    number: PLAIN_NUMBER,
    name: String.raw`[\p{L}_][\p{L}\d_]*`,
    symbol: String.raw`->|\*\*|//|<<|>>|[-+*%^&|<>=!]=|\S`,
  },
  verilog: {
    comment: String.raw`${C_COMMENT}|\(\*\s*\w[^\n]*?\*\)`,
    string: QUOTED,
    number: String.raw`\d*'[sS]?[bdhoBDHO][\w?]+|'[01xz]|${PLAIN_NUMBER}`,
    name: String.raw`[\p{L}_$][\w$]*`,
    symbol: SYMBOL,
  },
  cpp: {
    comment: `${C_COMMENT}|#.*`,
    string: QUOTED,
    number: PLAIN_NUMBER,
    name: String.raw`[\p{L}_]\w*`,
    symbol: SYMBOL,
  },
};

export function languageOf(name: string): SourceLanguage | undefined {
  if (/\.py$/i.test(name)) return "python";
  if (/\.s?vh?$/i.test(name)) return "verilog";
  return /\.(c|cc|cpp|h|hpp)$/i.test(name) ? "cpp" : undefined;
}

export function tokensOf(language: SourceLanguage, source: string): Token[] {
  const groups = Object.entries(PATTERNS[language]).map(([kind, form]) => `(?<${kind}>${form})`);
  return [...source.matchAll(new RegExp(groups.join("|"), "gu"))].flatMap((match) => {
    const kind = KINDS.find((each) => match.groups?.[each] !== undefined);
    return kind ? [{ kind, text: match[0], at: match.index }] : [];
  });
}

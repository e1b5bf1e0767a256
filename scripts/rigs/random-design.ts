// Seeded Verilog-2001 that uses every operator and kind of storage, for comparing two simulators.
import { type Random, seededRandom } from "../../base/random.ts";

interface Variable {
  name: string;
  width: number;
}

export interface RandomDesign {
  source: string;
  inputs: Variable[];
  outputs: Variable[];
  /** For each cycle, a value for each input. */
  vectors: bigint[][];
}

/** Around every edge of a word. */
const WIDTHS = [
  1, 1, 2, 3, 4, 5, 8, 12, 16, 23, 31, 32, 33, 46, 53, 63, 64, 65, 96, 127, 128, 129, 200,
];
const UNARY = ["~", "+", "-", "!", "&", "|", "^", "~^", "~&", "~|"];
const BINARY = "+ - * & | ^ ~^ && || == != === !== < <= > >= + - *".split(" ");

class Generator {
  readonly inputs: Variable[] = [];
  readonly outputs: Variable[] = [];
  readonly #ports: string[] = ["input clk"];
  readonly #lines: string[] = [];
  readonly #readable: Variable[] = [];
  readonly #random: Random;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
  }

  below(limit: number): number {
    return this.#random(0, limit - 1);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  /** Often a corner: 0, 1, all ones, the sign bit alone, or a short number. */
  value(width: number): bigint {
    const digits = Array.from({ length: Math.ceil(width / 16) }, () =>
      this.below(2 ** 16)
        .toString(16)
        .padStart(4, "0"),
    );
    const any = BigInt(`0x${digits.join("")}`);
    const corners = [
      0n,
      1n,
      -1n,
      1n << BigInt(width - 1),
      any & 7n,
      any >> BigInt(this.below(width)),
    ];
    return BigInt.asUintN(width, this.below(2) ? any : this.pick(corners));
  }

  input(name: string, width: number, signed = ""): void {
    this.#ports.push(`input ${signed} [${width - 1}:0] ${name}`);
    this.inputs.push({ name, width });
    this.#readable.push({ name, width });
  }

  /** `lines` drive a new output, which later ones may read if `isReadable`. */
  output(
    kind: "wire" | "reg",
    lines: (name: string, width: number) => string,
    isReadable = false,
  ): void {
    const name = `o${this.outputs.length}`;
    const width = this.pick(WIDTHS);
    const first = kind === "reg" ? ` = ${this.constant(width)}` : "";
    this.#ports.push(
      `output ${kind} ${this.pick(["", "signed"])} [${width - 1}:0] ${name}${first}`,
    );
    this.#lines.push(lines(name, width));
    this.outputs.push({ name, width });
    if (isReadable) this.#readable.push({ name, width });
  }

  constant(width = this.pick(WIDTHS)): string {
    return `${width}'${this.pick(["", "s"])}h${this.value(width).toString(16)}`;
  }

  /** With `isDefined`, it cannot be x, so a register may take it. */
  expression(depth: number, isDefined = false): string {
    const { name, width } = this.pick(this.#readable);
    const next = (): string => this.expression(depth - 1, isDefined);
    const low = this.below(width);
    const count = 1 + this.below(width);
    const leaves = [
      name,
      name,
      name,
      this.constant(),
      `${name}[${low + this.below(width - low)}:${low}]`,
    ];
    if (depth === 0) return this.pick(leaves);
    const amount = (): string => this.pick(["k3", "k8", "k8", String(this.below(70)), name]);
    const binary = (): string =>
      `(${next()} ${this.pick(BINARY).replace(/^([=!]=)=/, depth > 1 ? "$1" : "$&")} ${next()})`;
    const forms = [
      ...[binary, binary, binary, binary],
      () => `(${this.pick(UNARY)}(${next()}))`,
      () => `(${next()} ${this.pick(["<<", ">>", "<<<", ">>>", ">>>"])} ${amount()})`,
      () => `(${next()} ? ${next()} : ${next()})`,
      () => `${this.pick(["$signed", "$signed", "$unsigned"])}(${next()})`,
      () => `{${next()}, {${1 + this.below(2)}{${name}}}}`,
    ];
    const partial = [
      () => `${name}[${this.pick(["k3", "k8", "s4"])} ${this.pick(["+:", "-:"])} ${count}]`,
      () => `${name}[${this.pick(["k3", "k8"])}]`,
    ];
    return this.pick(isDefined ? forms : [...forms, ...partial])();
  }

  source(): string {
    return `module generated(\n${this.#ports.join(",\n")});\n${this.#lines.join("\n")}\nendmodule\n`;
  }
}

/** `isPlain` keeps to one rising clock, which the simulator runs by a faster way. */
function addStorage(g: Generator, isPlain: boolean): void {
  const e = (): string => g.expression(2, true);
  const edge = (): string => (isPlain ? "posedge clk" : g.pick(["posedge clk", "negedge clk"]));
  const register = (lines: (name: string, width: number) => string) => g.output("reg", lines, true);
  register((q) => `always @(${edge()}) if (rst) ${q} <= 0; else if (${e()}) ${q} <= ${e()};`);
  register(
    (q, w) =>
      `always @(${edge()} or posedge rst) if (rst) ${q} <= ${g.constant(w)}; else ${q} <= ${q} + ${e()};`,
  );
  register(
    (q) => `always @(${edge()} or negedge en) if (!en) ${q} <= 1; else if (k3[0]) ${q} <= ${e()};`,
  );
  register(
    (q, w) =>
      `always @(${edge()}) ${q}[${g.pick(["k3", "k8", "s4"])} +: ${1 + g.below(w)}] <= ${e()};`,
  );
  register((q) => `always @(${edge()}) ${q}[k3] <= ${e()};`);
  register(
    (q) =>
      `always @(${edge()}) casez (k8) 8'b1??????0: ${q} <= ${e()}; 8'b?1??????: ${q} <= ${e()}; 0, 1: ${q} <= ${e()}; endcase`,
  );
  for (const rows of ["[0:7]", "[9:3]"]) {
    g.output("wire", (y, w) => {
      const on = edge();
      return `reg [${w - 1}:0] ${y}_ram ${rows}; integer ${y}_i;
        initial for (${y}_i = 3; ${y}_i < 8; ${y}_i = ${y}_i + 1) ${y}_ram[${y}_i] = ${y}_i;
        always @(${on}) begin
          if (en) ${y}_ram[k3] <= ${e()};
          if (k8[7]) ${y}_ram[k8[3:0]][${g.below(w)}:0] <= ${e()};
          if (rst) ${y}_ram[5] <= ${y}_ram[4];
        end
        assign ${y} = ${y}_ram[k8[2:0]];`;
    });
  }
  if (isPlain) return;
  g.output("reg", (q) => `always @* if (en) ${q} = ${g.pick(g.inputs).name};`);
  g.output(
    "reg",
    (q) => `reg ${q}_half = 0; always @(posedge clk) ${q}_half <= ~${q}_half;
    always @(posedge ${q}_half) ${q} <= ${e()};`,
  );
  const formats = ["%d", "%0d", "%h", "%b", "%o", "%0h", "%7d"].map((format) => [
    format,
    g.pick(g.inputs).name,
  ]);
  g.output(
    "reg",
    (q) => `always @(posedge clk) begin ${q} <= k8; if (en)
    $display("said {} ${formats.map(([format]) => format).join("|")}", ${formats.map(([, name]) => name).join()}); end`,
  );
}

function addLogic(g: Generator): void {
  for (let count = 0; count < 40; count++)
    g.output("wire", (y) => `assign ${y} = ${g.expression(1 + (count % 3))};`);
  // Icarus 13 errs or hangs on wide division and wide negative powers. wide.test.ts has those.
  for (const op of ["/", "/", "%", "%"]) {
    const operand = (): string =>
      `${g.pick(["", "$signed"])}(${g.pick(g.inputs.filter(({ width }) => width < 64)).name})`;
    g.output(
      "wire",
      (y, w) =>
        `wire [${w % 63}:0] ${y}_part = ${operand()} ${op} ${operand()}; assign ${y} = ${y}_part;`,
    );
  }
  const base = (): string => g.pick(["k3", "s4", "k8", "$signed(k8)"]);
  g.output("wire", (y) => `assign ${y} = ${base()} ** k3;`);
  g.output("wire", (y) => `wire [19:0] ${y}_power = ${base()} ** s4; assign ${y} = ${y}_power;`);
  g.output("reg", (y, w) => {
    const rows = Array.from({ length: 15 }, (_, at) => `${at}: ${y} = ${g.constant(w)};`);
    return `always @* case (k8[3:0]) ${rows.join(" ")} default: ${y} = 0; endcase`;
  });
  g.output(
    "wire",
    (y, w) => `wire [${w - 1}:0] ${y}_rom [0:7]; genvar ${y}_i;
    for (${y}_i = 0; ${y}_i < 8; ${y}_i = ${y}_i + 1) assign ${y}_rom[${y}_i] = ${g.pick([g.constant(w), "k8"])} * ${y}_i;
    assign ${y} = ${y}_rom[k3];`,
  );
  // A loop between wires, and none between bits.
  g.output(
    "wire",
    (y) => `wire [8:0] ${y}_c; assign ${y}_c[0] = en;
    assign ${y}_c[8:1] = rst ? ${y}_c[7:0] + k8 : ${y}_c[7:0] ^ k8; assign ${y} = ${y}_c;`,
  );
}

export function randomDesign(seed: number, cycles: number): RandomDesign {
  const g = new Generator(seed);
  for (const [name, width] of Object.entries({ rst: 1, en: 1, k3: 3, k8: 8 })) g.input(name, width);
  g.input("s4", 4, "signed");
  for (let at = 0; at < 8; at++) g.input(`i${at}`, g.pick(WIDTHS), g.pick(["", "signed"]));
  addStorage(g, seed % 2 === 0);
  addLogic(g);
  const level = ({ name, width }: Variable, cycle: number): bigint => {
    if (name === "rst") return BigInt(cycle > 0 && g.below(8) === 0);
    return name === "en" ? BigInt(cycle === 0 || g.below(4) > 0) : g.value(width);
  };
  const vectors = Array.from({ length: cycles }, (_, cycle) =>
    g.inputs.map((input) => level(input, cycle)),
  );
  return { source: g.source(), inputs: g.inputs, outputs: g.outputs, vectors };
}

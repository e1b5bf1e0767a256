// Microcode to the words of the core's program, with a listing of where each came from.
import { chunk } from "es-toolkit";
import { InputError } from "../../base/errors.ts";
import { Expansion } from "./expand.ts";
import type { Fields, Layout } from "./layout.ts";
import type { ListedCommand, ListedInstruction, Listing } from "./listing.ts";
import { placePolynomials } from "./slots.ts";
import { atPlace, parseMicrocode, type Statement } from "./syntax.ts";
import type { Operation } from "./values.ts";
import { addWaits, type Ordered } from "./waits.ts";

export interface Assembly {
  words: bigint[];
  listing: Listing;
}

interface Command extends Omit<ListedCommand, "entry"> {
  source: Statement;
  settings: Fields;
  operations: Operation[];
}

const NOWHERE = { file: "", line: 0, bindings: "", condition: "Always" } as const;
const ownOperation = (unit: Operation["unit"], action: string, fields: Fields = {}): Operation => ({
  ...NOWHERE,
  unit,
  title: action,
  fields: { action, ...fields },
});

const REFUSAL = [
  ownOperation("Move", "Drain"),
  ownOperation("Move", "Report", { bytes: 8, fault: "UnknownCommand", is_last: true }),
  ownOperation("Control", "End"),
];

/** A file's commands, for each of its sets. */
function expandFile(statements: Statement[], layout: Layout): Command[] {
  const shared = statements.filter(({ kind }) => kind !== "set" && kind !== "command");
  const sets = statements.filter((statement) => statement.kind === "set");
  const commands = statements.filter((statement) => statement.kind === "command");
  return sets.flatMap((set) => {
    const numbers = new Expansion({}, false);
    const parameters = atPlace(set, () =>
      Object.fromEntries(set.values.map(([name, value]) => [name, numbers.number(value)])),
    );
    const is_dsa = parameters.q === layout.size("DsaQ");
    return commands.map((source) =>
      atPlace(source, () => {
        const expansion = new Expansion(parameters, is_dsa);
        expansion.run([...shared, ...source.body]);
        const { operations, lanes } = expansion;
        if (lanes > 2 ** layout.size("PlaceBits"))
          throw new InputError(`its bytes take ${lanes} lanes, which is more than the memory has`);
        if (!operations.some(({ label }) => label === "reply"))
          throw new InputError(`${source.name} has no reply`);
        placePolynomials(operations, layout);
        const number = expansion.number(source.number);
        const settings = { is_dsa, level: parameters.level };
        return { number, set: set.name, name: source.name, source, settings, operations };
      }),
    );
  });
}

function encode({ operation, after, onlyWaits }: Ordered, layout: Layout): bigint {
  const { unit, fields, condition } = operation;
  return atPlace(operation, () =>
    layout.pack("instruction_t", {
      unit,
      condition: onlyWaits ? "Never" : condition,
      after_unit: after?.[0],
      after_count: after?.[1],
      body: layout.pack(`${unit.toLowerCase()}_t`, fields),
    }),
  );
}

/** `first` is the address of its first instruction. A Label takes none of its own. */
function resolve(operations: Operation[], first: number): Ordered[] {
  const addresses = new Map<string | undefined, number>();
  const program: Ordered[] = [];
  for (const ordered of addWaits(operations)) {
    const { label, title } = ordered.operation;
    if (label) addresses.set(label, first + program.length);
    if (title !== "Label") program.push(ordered);
  }
  for (const { operation } of program.filter(({ operation }) => operation.target)) {
    atPlace(operation, () => {
      operation.fields.target = addresses.get(operation.target);
      if (!operation.fields.target) throw new InputError(`it needs a line “${operation.target}”`);
    });
  }
  return program;
}

function listed({ operation, after, onlyWaits }: Ordered): ListedInstruction {
  const { unit, title, file, line, step, bindings } = operation;
  return { unit, title: onlyWaits ? "Wait" : title, file, line, step, bindings, after };
}

export function assemble(sources: Readonly<Record<string, string>>, layout: Layout): Assembly {
  const commands = Object.entries(sources).flatMap(([file, text]) =>
    expandFile(parseMicrocode(file, text), layout),
  );
  // The program begins with a jump for each command number. Those that are free lead to the refusal.
  const entries = layout.size("Commands");
  const refusal = { operation: ownOperation("Control", "Enter", { target: entries }) };
  const program: Ordered[] = [...Array<Ordered>(entries).fill(refusal), ...addWaits(REFUSAL)];
  const listedCommands = commands.map(({ number, set, name, source, settings, operations }) => {
    const entry = program.length;
    atPlace(source, () => {
      if (number >= entries - 1 || program[number] !== refusal)
        throw new InputError(`the number ${number} is not free for ${set}’s ${name}`);
    });
    program[number] = {
      operation: ownOperation("Control", "Enter", { target: entry, ...settings }),
    };
    program.push(...resolve(operations, entry));
    return { number, set, name, entry };
  });
  if (program.length > 2 ** layout.size("ProgramBits"))
    throw new InputError(`the program has ${program.length} words, which is more than fit`);
  return {
    words: program.map((ordered) => encode(ordered, layout)),
    listing: { sources, commands: listedCommands, instructions: program.map(listed) },
  };
}

export function programModule({ words }: Assembly, layout: Layout): string {
  const width = layout.width("instruction_t");
  const literals = words.map((word) => `${width}'h${word.toString(16)}`);
  const rows = chunk(literals, 4).map((row) => row.join(","));
  return `// The core's program. The build assembles it from rtl/core/microcode, so edit that instead.
\`default_nettype none

module pq_core_program
  import pq_core_pkg::*;
(
  input  wire           clk_i,
  input  wire           read_i,
  input  wire address_t address_i,
  output instruction_t  word_o
);

  logic [${width - 1}:0] rom[${words.length}] = '{
${rows.join(",\n")}
  };

  always_ff @(posedge clk_i) if (read_i) word_o <= rom[address_i[${Math.ceil(Math.log2(words.length)) - 1}:0]];

endmodule

\`default_nettype wire
`;
}

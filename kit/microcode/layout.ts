// The instruction set, read from the SystemVerilog package that defines it.
import { sumBy } from "es-toolkit";
import { InputError } from "../../base/errors.ts";

/** An enum's member is given by its name. A field that is left out is zero. */
export type Fields = Record<string, number | bigint | boolean | string | undefined>;

interface Field {
  name: string;
  width: number;
  members?: string[];
}

export class Layout {
  readonly #sizes = new Map<string, number>();
  readonly #types = new Map<string, Omit<Field, "name">>([["logic", { width: 1 }]]);
  readonly #structs = new Map<string, Field[]>();

  constructor(packageSource: string) {
    const text = packageSource.replace(/\/\/.*/g, "");
    for (const [, name = "", value] of text.matchAll(/localparam int (\w+) = (\d+);/g))
      this.#sizes.set(name, Number(value));
    for (const [, top = "", name = ""] of text.matchAll(/typedef logic \[(\S+):0\] (\w+);/g))
      this.#types.set(name, { width: this.#widthUpTo(top) });
    const enums = /typedef enum logic \[(\S+):0\] \{([^}]*)\} (\w+);/g;
    for (const [, top = "", list = "", name = ""] of text.matchAll(enums))
      this.#types.set(name, { width: this.#widthUpTo(top), members: list.match(/\w+/g) ?? [] });
    const structs = /typedef struct packed \{([^}]*)\} (\w+);/g;
    for (const [, list = "", name = ""] of text.matchAll(structs))
      this.#structs.set(name, this.#fieldsIn(list));
  }

  size(name: string): number {
    return known(this.#sizes, name);
  }

  members(type: string): string[] {
    return known(this.#types, type).members ?? [];
  }

  width(struct: string): number {
    return sumBy(known(this.#structs, struct), ({ width }) => width);
  }

  pack(struct: string, values: Fields): bigint {
    const fields = known(this.#structs, struct);
    const stray = Object.keys(values).find((name) => !fields.some((field) => field.name === name));
    if (stray) throw new InputError(`${struct} has no field ${stray}`);
    return fields.reduce((word, { name, width, members = [] }) => {
      const given = values[name] ?? 0;
      const value = BigInt(typeof given === "string" ? members.indexOf(given) : given);
      if (value !== BigInt.asUintN(width, value))
        throw new InputError(`${given} does not fit the field ${name} of ${struct}`);
      return (word << BigInt(width)) | value;
    }, 0n);
  }

  #widthUpTo(top: string): number {
    return /^\d+$/.test(top) ? Number(top) + 1 : this.size(top.replace(/-1$/, ""));
  }

  #fieldsIn(list: string): Field[] {
    return [...list.matchAll(/(\w+)\s+(?:\[(\S+):0\]\s+)?(\w+);/g)].map(
      ([, type = "", top, name = ""]) => ({
        name,
        ...(top ? { width: this.#widthUpTo(top) } : known(this.#types, type)),
      }),
    );
  }
}

function known<Value>(table: ReadonlyMap<string, Value>, name: string): Value {
  const value = table.get(name);
  if (value === undefined) throw new InputError(`the core's package does not define ${name}`);
  return value;
}

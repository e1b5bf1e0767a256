// Gives every named wire and memory a place where it can be read.
import type { SignalInfo } from "../simulator.ts";
import type { Builder } from "./cells.ts";
import type { Store } from "./emit.ts";
import { chunks, type Net, type Wire } from "./netlist.ts";
import type { PlacedSignal } from "./program.ts";
import type { Ram } from "./ram.ts";
import type { Word } from "./words.ts";

/** What the source declares, and a netlist forgets. */
export type Shape = Pick<SignalInfo, "signed" | "range" | "dimensions">;
type Dimensions = NonNullable<Shape["dimensions"]>;

/** For each element, lowest index first, its place in the bits. The leftmost is the highest. */
function placesOf(dimensions: Dimensions): number[] {
  return dimensions.reduce(
    (outer, [left, right]) => {
      const size = Math.abs(left - right) + 1;
      return outer.flatMap((place) =>
        Array.from({ length: size }, (_, at) => place * size + (left < right ? size - 1 - at : at)),
      );
    },
    [0],
  );
}

export function elementsOf({ nets }: Wire, { dimensions = [] }: Shape = {}): Net[][] {
  const places = placesOf(dimensions);
  const parts = chunks(nets, nets.length / places.length);
  return places.map((place) => parts[place] ?? []);
}

export class SignalPlacer {
  /** What must be worked out before outputs, or before any other wire, can be read. */
  readonly outputs: Store[] = [];
  readonly internals: Store[] = [];
  readonly #builder: Builder;
  readonly #stateBits: ReadonlyMap<Net, number>;
  readonly #addresses = new Map<Word, number>();

  constructor(builder: Builder, stateBits: ReadonlyMap<Net, number>) {
    this.#builder = builder;
    this.#stateBits = stateBits;
  }

  /** Place the outputs first: internal wires share their words. */
  wire(wire: Wire, shape: Shape = {}): PlacedSignal {
    const role =
      wire.direction === "input" || wire.direction === "output" ? wire.direction : "internal";
    const elements = elementsOf(wire, shape);
    const stores = role === "output" ? this.outputs : this.internals;
    const isWritable = wire.nets.every((net) => this.#stateBits.has(net));
    return {
      ...shape,
      isWritable,
      stateBits: isWritable
        ? elements.flat().map((net) => this.#stateBits.get(net) ?? 0)
        : undefined,
      name: wire.name,
      role,
      width: elements[0]?.length ?? 0,
      depth: shape.dimensions?.length ? elements.length : 0,
      addresses: elements.flatMap((nets) =>
        this.#builder.nets.read(nets).map((word) => this.#place(word, stores)),
      ),
    };
  }

  ram({ memory, address, rowBytes }: Ram, shape: Shape = {}): PlacedSignal {
    const { name, size, firstAddress } = memory;
    const { dimensions = [[firstAddress, firstAddress + size - 1]] } = shape;
    const order = placesOf(dimensions.slice(1));
    const width = memory.width / order.length;
    const depth = size * order.length;
    const ram = { address, rowBytes, order };
    return {
      ...shape,
      dimensions,
      name,
      role: "internal",
      width,
      depth,
      addresses: [],
      ram,
      isWritable: true,
    };
  }

  #place(word: Word, stores: Store[]): number {
    if (word.op === "load" && !word.args.length) return word.address;
    let address = this.#addresses.get(word);
    if (address === undefined) {
      address = this.#builder.storage.table([word.value ?? 0n]);
      if (word.value === undefined) stores.push({ address, value: word });
      this.#addresses.set(word, address);
    }
    return address;
  }
}

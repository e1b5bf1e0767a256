// Reads and writes WASM's binary format, as far as it takes to step over each instruction.

export class Reader {
  readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new Error("the WASM module is cut short");
    return byte;
  }

  /** An unsigned LEB128. It also steps over a signed one. */
  number(): number {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  skipNumbers(count: number): void {
    for (let left = count; left > 0; left--) while (this.byte() >= 128);
  }

  skipSized(): void {
    const size = this.number();
    this.at += size;
  }

  /** A value's type or a block's. Two kinds of reference go on to say what they refer to. */
  skipType(): void {
    const first = this.bytes[this.at];
    this.skipNumbers(first === 0x63 || first === 0x64 ? 2 : 1);
  }

  /** The limits of a memory or a table. */
  limits(): { minimum: number; is64Bit: boolean } {
    const flags = this.byte();
    const minimum = this.number();
    this.skipNumbers(flags & 1);
    return { minimum, is64Bit: Boolean(flags & 4) };
  }
}

/** LEB128 lets a number be padded to five bytes, so a size can be filled in once it is known. */
const SIZE_BYTES = 5;

export class Writer {
  #bytes: Uint8Array<ArrayBuffer>;
  #length = 0;

  constructor(room: number) {
    this.#bytes = new Uint8Array(room);
  }

  get written(): Uint8Array<ArrayBuffer> {
    return this.#bytes.subarray(0, this.#length);
  }

  write(bytes: ArrayLike<number>): void {
    const end = this.#length + bytes.length;
    if (end > this.#bytes.length)
      this.#bytes = new Uint8Array(this.#bytes.buffer.transfer(2 * end));
    this.#bytes.set(bytes, this.#length);
    this.#length = end;
  }

  /** Puts the size of what `fill` writes in front of it. */
  sized(fill: () => void): void {
    const start = this.#length;
    this.write([0x80, 0x80, 0x80, 0x80, 0]);
    fill();
    const size = this.#length - start - SIZE_BYTES;
    for (let at = 0; at < SIZE_BYTES; at++)
      this.#bytes[start + at] = ((size >>> (7 * at)) & 127) | (at < SIZE_BYTES - 1 ? 128 : 0);
  }
}

export const LOOP = 0x03;
export const MEMORY_COPY = 0xfc0a;
export const MEMORY_FILL = 0xfc0b;

/** How many numbers follow each instruction of the 0xfc family: conversions, then bulk operations. */
const BULK_OPERANDS = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1];

/** The same for one-byte instructions, as runs from a first code to a last. The rest have -1. */
const OPERANDS = new Int8Array(256).fill(-1);
for (const [first, last, count] of [
  [0x00, 0x01, 0], // unreachable, nop
  [0x05, 0x05, 0], // else
  [0x07, 0x09, 1], // catch, throw, rethrow
  [0x0a, 0x0b, 0], // throw_ref, end
  [0x0c, 0x0d, 1], // br, br_if
  [0x0f, 0x0f, 0], // return
  [0x10, 0x10, 1], // call
  [0x11, 0x11, 2], // call_indirect
  [0x12, 0x12, 1], // return_call
  [0x13, 0x13, 2], // return_call_indirect
  [0x18, 0x18, 1], // delegate
  [0x19, 0x1b, 0], // catch_all, drop, select
  [0x20, 0x26, 1], // locals, globals and tables
  [0x28, 0x3e, 2], // loads and stores
  [0x3f, 0x42, 1], // memory.size, memory.grow and integer constants
  [0x45, 0xc4, 0], // arithmetic
  [0xd0, 0xd0, 1], // ref.null
  [0xd1, 0xd1, 0], // ref.is_null
  [0xd2, 0xd2, 1], // ref.func
] as const)
  OPERANDS.fill(count, first, last + 1);

/** Steps over one instruction, and returns its code. It refuses one that it does not know. */
export function skipInstruction(reader: Reader): number {
  const code = reader.byte();
  const operands = OPERANDS[code] ?? -1;
  if (operands >= 0) {
    reader.skipNumbers(operands);
    return code;
  }
  switch (code) {
    case 0x02: // block
    case LOOP:
    case 0x04: // if
    case 0x06: // try
      reader.skipType();
      return code;
    case 0x0e: // br_table
      reader.skipNumbers(reader.number() + 1);
      return code;
    case 0x1c: // select, with types
      for (let left = reader.number(); left > 0; left--) reader.skipType();
      return code;
    case 0x1f: // try_table: its first two kinds of clause name a tag as well as a label
      reader.skipType();
      for (let left = reader.number(); left > 0; left--)
        reader.skipNumbers(reader.byte() < 2 ? 2 : 1);
      return code;
    case 0x43: // f32.const
    case 0x44: // f64.const
      reader.at += code === 0x43 ? 4 : 8;
      return code;
    case 0xfc: {
      const second = reader.number();
      const count = BULK_OPERANDS[second];
      if (count === undefined) break;
      reader.skipNumbers(count);
      return 0xfc00 + second;
    }
  }
  throw new Error(`the meter does not know WASM's instruction 0x${code.toString(16)}`);
}

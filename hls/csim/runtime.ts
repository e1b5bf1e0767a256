// All that a C simulation can reach: its streams, printing, a heap, and arithmetic past 64 bits.
import { wordOf } from "../../base/little-endian.ts";

/** The program cannot go on. The message is for its author. */
export class Stopped extends Error {}

const MAX_OUTPUT = 10_000;
const MAX_QUEUED = 2 ** 20;
const PAGE_BYTES = 65_536;
const CONVERSION = /%([-0 +#]*)(\d{0,3})(?:\.(\d{1,2}))?(hh?|ll?|z)?([diuxXcsfg%])/g;

export class Runtime {
  output = "";
  /** By the address of each stream. */
  readonly #queues = new Map<bigint, Uint8Array[]>();
  #memory?: WebAssembly.Memory;
  #heapEnd = 0n;

  attach({ exports }: WebAssembly.Instance): void {
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#heapEnd = (exports.__heap_base as WebAssembly.Global).value;
  }

  bytes(address: bigint, length: number | bigint): Uint8Array {
    const buffer = this.#memory?.buffer ?? new ArrayBuffer(0);
    if (address < 0n || address + BigInt(length) > buffer.byteLength)
      throw new Stopped("a pointer led outside the memory");
    return new Uint8Array(buffer, Number(address), Number(length));
  }

  queue(stream: bigint): Uint8Array[] {
    const queue = this.#queues.get(stream) ?? [];
    this.#queues.set(stream, queue);
    return queue;
  }

  imports(): Record<string, (...args: bigint[]) => unknown> {
    const allocate = (size = 0n): bigint => {
      const start = (this.#heapEnd + 15n) & ~15n;
      this.#heapEnd = start + size;
      const lacking = Number(this.#heapEnd) - (this.#memory?.buffer.byteLength ?? 0);
      // biome-ignore lint/suspicious/noExplicitAny: a 64-bit memory grows by a BigInt
      if (lacking > 0) this.#memory?.grow(BigInt(Math.ceil(lacking / PAGE_BYTES)) as any);
      return start;
    };
    const nothing = (): void => {};
    return {
      ...{ __hls_pragma: nothing, malloc: allocate, _Znwm: allocate, _Znam: allocate },
      ...{ free: nothing, _ZdlPvm: nothing, _ZdaPv: nothing, _ZdlPv: nothing },
      __hls_read: (slot = 0n, size = 0n) => {
        const word = this.queue(slot).shift();
        if (!word)
          throw new Stopped("a stream was read while it was empty. Hardware would wait for ever");
        this.bytes(slot, size).set(word);
      },
      __hls_write: (slot = 0n, size = 0n) => {
        if (this.queue(slot).push(this.bytes(slot, size).slice()) > MAX_QUEUED)
          throw new Stopped(`a stream holds over ${MAX_QUEUED} words`);
      },
      __hls_poll: (slot = 0n) => BigInt(this.queue(slot).length),
      printf: (format = 0n, rest = 0n) => this.#print(this.#format(this.#text(format), rest)),
      puts: (text = 0n) => this.#print(`${this.#text(text)}\n`),
      ...this.#wideArithmetic(),
    };
  }

  /** LLVM calls these for 128 bits. Each takes the result's address, and its operands in halves. */
  #wideArithmetic() {
    const operation =
      (isSigned: boolean, operate: (a: bigint, b: bigint) => bigint) =>
      (to = 0n, ...halves: bigint[]): void => {
        const [a = 0n, b = 0n] = [0, 2].map((at) => {
          const whole =
            BigInt.asUintN(64, BigInt(halves[at] ?? 0)) | ((halves[at + 1] ?? 0n) << 64n);
          return isSigned ? whole : BigInt.asUintN(128, whole);
        });
        const result = operate(a, b);
        this.bytes(to, 16).set(new Uint8Array(BigUint64Array.of(result, result >> 64n).buffer));
      };
    return {
      __multi3: operation(true, (a, b) => a * b),
      ...{
        __divti3: operation(true, (a, b) => a / b),
        __udivti3: operation(false, (a, b) => a / b),
      },
      ...{
        __modti3: operation(true, (a, b) => a % b),
        __umodti3: operation(false, (a, b) => a % b),
      },
      __ashlti3: operation(true, (a, b) => a << (b & 127n)),
      __ashrti3: operation(true, (a, b) => a >> (b & 127n)),
      __lshrti3: operation(false, (a, b) => a >> (b & 127n)),
    };
  }

  #text(address: bigint): string {
    let length = 0;
    while (length < MAX_OUTPUT && this.bytes(address + BigInt(length), 1)[0]) length++;
    return new TextDecoder().decode(this.bytes(address, length));
  }

  #format(format: string, start: bigint): string {
    let next = start;
    const take = (size: number): Uint8Array => {
      next = ((next + BigInt(size - 1)) & -BigInt(size)) + BigInt(size);
      return this.bytes(next - BigInt(size), size).slice();
    };
    const converted = (kind: string, size: number, precision = "6"): string => {
      if (kind === "%") return "%";
      if (kind === "s") return this.#text(wordOf(take(8)));
      if (/[fg]/.test(kind))
        return new DataView(take(8).buffer).getFloat64(0, true).toFixed(Number(precision));
      const value = wordOf(take(size));
      if (kind === "c") return String.fromCharCode(Number(value & 255n));
      const digits = /[di]/.test(kind)
        ? String(BigInt.asIntN(8 * size, value))
        : value.toString(kind === "u" ? 10 : 16);
      return kind === "X" ? digits.toUpperCase() : digits;
    };
    return format.replace(CONVERSION, (_, flags, width, precision, length = "", kind) => {
      const text = converted(kind, /[lz]/.test(length) ? 8 : 4, precision);
      return flags.includes("-")
        ? text.padEnd(Number(width))
        : text.padStart(Number(width), flags.includes("0") ? "0" : " ");
    });
  }

  #print(text: string): number {
    const isFull = this.output.length > MAX_OUTPUT;
    if (!isFull) this.output = (this.output + text).slice(0, MAX_OUTPUT + 1);
    if (!isFull && this.output.length > MAX_OUTPUT) this.output += "\n… The rest is cut.";
    return text.length;
  }
}

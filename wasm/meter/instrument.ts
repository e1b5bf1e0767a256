// Rewrites a WASM module so that it counts its own work, and traps when it has none left.
import { unsignedLeb } from "../netlist/emit.ts";
import { LOOP, MEMORY_COPY, MEMORY_FILL, Reader, skipInstruction, Writer } from "./binary.ts";

/** The exported global that holds the steps that are left. */
export const STEPS_LEFT = "pqlab_steps_left";

const SECTION = { custom: 0, import: 2, memory: 5, global: 6, export: 7, code: 10 };
const KIND = { function: 0, table: 1, memory: 2, global: 3, tag: 4 };
const HEADER_BYTES = 8;
const PAGES_A_MEGABYTE = 16;
/** Copying or filling 2^5 bytes is one step. */
const BYTES_A_STEP_LOG = 5;

const I32 = 0x7f;
const I64 = 0x7e;
const MUTABLE = 1;
const OP = {
  unreachable: 0x00,
  if: 0x04,
  end: 0x0b,
  noResult: 0x40,
  globalGet: 0x23,
  globalSet: 0x24,
  i32Const: 0x41,
  i64Const: 0x42,
  i64LessThan: 0x53,
  i64Subtract: 0x7d,
  i64ShiftRight: 0x88,
  i64FromU32: 0xad,
};
/** 2^62, as a signed LEB128. A module has no limit until one is set. */
const PLENTY = [0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0xc0, 0x00];

interface Layout {
  /** How many the module has of its own, so this is the index of the first that is added. */
  globals: number;
  is64Bit: boolean;
}

function readImports(reader: Reader, layout: Layout): void {
  for (let left = reader.number(); left > 0; left--) {
    reader.skipSized();
    reader.skipSized();
    const kind = reader.byte();
    if (kind === KIND.function) reader.skipNumbers(1);
    else if (kind === KIND.tag) reader.skipNumbers(2);
    else if (kind === KIND.memory) layout.is64Bit = reader.limits().is64Bit;
    else if (kind === KIND.table) {
      reader.skipType();
      reader.limits();
    } else {
      reader.skipType();
      reader.byte();
      layout.globals++;
    }
  }
}

/** The code that is put in. A trap is the one thing that no code in the module can catch. */
function chargesFor({ globals, is64Bit }: Layout) {
  const getLeft = [OP.globalGet, ...unsignedLeb(globals)];
  const setLeft = [OP.globalSet, ...unsignedLeb(globals)];
  const getLength = [OP.globalGet, ...unsignedLeb(globals + 1)];
  const setLength = [OP.globalSet, ...unsignedLeb(globals + 1)];
  const step = [
    [getLeft, OP.i64Const, 1, OP.i64Subtract, setLeft],
    [getLeft, OP.i64Const, 0, OP.i64LessThan, OP.if, OP.noResult, OP.unreachable, OP.end],
  ];
  // The length is on top of the stack, and is put back there.
  const bulk = [
    [setLength, getLeft, getLength, is64Bit ? [] : OP.i64FromU32],
    [OP.i64Const, BYTES_A_STEP_LOG, OP.i64ShiftRight, OP.i64Subtract, setLeft, getLength],
  ];
  return { step: Uint8Array.from(step.flat(2)), bulk: Uint8Array.from(bulk.flat(2)) };
}

function writeCode(reader: Reader, writer: Writer, layout: Layout): void {
  const { step, bulk } = chargesFor(layout);
  let copied = 0;
  function insert(charge: Uint8Array, at: number): void {
    writer.write(reader.bytes.subarray(copied, at));
    writer.write(charge);
    copied = at;
  }
  function writeFunction(): void {
    const size = reader.number();
    const end = reader.at + size;
    copied = reader.at;
    for (let locals = reader.number(); locals > 0; locals--) {
      reader.skipNumbers(1);
      reader.skipType();
    }
    insert(step, reader.at);
    while (reader.at < end) {
      const before = reader.at;
      const code = skipInstruction(reader);
      if (code === LOOP) insert(step, reader.at);
      else if (code === MEMORY_COPY || code === MEMORY_FILL) insert(bulk, before);
    }
    writer.write(reader.bytes.subarray(copied, end));
  }
  const count = reader.number();
  writer.write(unsignedLeb(count));
  for (let left = count; left > 0; left--) writer.sized(writeFunction);
}

/** Copies the list that a section holds, with more items on its end. Returns how many it had. */
function extendList(reader: Reader, writer: Writer, items: number[][]): number {
  const count = reader.number();
  writer.write(unsignedLeb(count + items.length));
  writer.write(reader.bytes.subarray(reader.at));
  writer.write(items.flat());
  return count;
}

function* sectionsOf(module: Uint8Array): Generator<{ id: number; content: Uint8Array }> {
  const reader = new Reader(module, HEADER_BYTES);
  while (reader.at < module.length) {
    const id = reader.byte();
    const size = reader.number();
    yield { id, content: module.subarray(reader.at, reader.at + size) };
    reader.at += size;
  }
}

/** Of the custom sections, only Emscripten's is needed. The others describe the code as it was. */
function isNeeded(id: number, content: Uint8Array): boolean {
  return id !== SECTION.custom || new TextDecoder().decode(content.subarray(1, 7)) === "dylink";
}

export const hasOwnMemory = (module: Uint8Array): boolean =>
  [...sectionsOf(module)].some(({ id }) => id === SECTION.memory);

/**
 * A step is a call of a function, a turn of a loop, or 32 bytes copied. The module must have a
 * global and an export, as all that clang links do. `megabytes` caps a 32-bit memory.
 */
export function instrumented(module: Uint8Array, megabytes?: number): Uint8Array<ArrayBuffer> {
  const writer = new Writer(Math.ceil(1.5 * module.length));
  const layout: Layout = { globals: 0, is64Bit: false };

  function writeSection(id: number, content: Uint8Array): void {
    const reader = new Reader(content);
    if (id === SECTION.import) readImports(reader, layout);
    if (id === SECTION.memory) {
      reader.skipNumbers(1);
      const { minimum, is64Bit } = reader.limits();
      layout.is64Bit = is64Bit;
      if (megabytes) {
        writer.write([1, 1, ...unsignedLeb(minimum), ...unsignedLeb(megabytes * PAGES_A_MEGABYTE)]);
        return;
      }
    }
    if (id === SECTION.global) {
      const length = layout.is64Bit ? [I64, MUTABLE, OP.i64Const] : [I32, MUTABLE, OP.i32Const];
      layout.globals += extendList(reader, writer, [
        [I64, MUTABLE, OP.i64Const, ...PLENTY, OP.end],
        [...length, 0, OP.end],
      ]);
    } else if (id === SECTION.export) {
      const name = new TextEncoder().encode(STEPS_LEFT);
      const entry = [name.length, ...name, KIND.global, ...unsignedLeb(layout.globals)];
      extendList(reader, writer, [entry]);
    } else if (id === SECTION.code) writeCode(reader, writer, layout);
    else writer.write(content);
  }

  writer.write(module.subarray(0, HEADER_BYTES));
  for (const { id, content } of sectionsOf(module)) {
    if (!isNeeded(id, content)) continue;
    writer.write([id]);
    writer.sized(() => writeSection(id, content));
  }
  return writer.written;
}

import { expect, test } from "vitest";
import { instrumented } from "./instrument.ts";
import { Meter } from "./meter.ts";

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const section = (id, ...bytes) => [id, bytes.length, ...bytes];

/** A module with one page of memory, one global, and `f(n)`, whose instructions are `code`. */
function moduleOf(code) {
  return Uint8Array.from([
    ...HEADER,
    ...section(1, 1, 0x60, 1, 0x7f, 0),
    ...section(3, 1, 0),
    ...section(5, 1, 0, 1),
    ...section(6, 1, 0x7f, 0, 0x41, 0, 0x0b),
    ...section(7, 2, 1, 0x66, 0, 0, 1, 0x6d, 2, 0),
    ...section(10, 1, code.length + 2, 0, ...code, 0x0b),
  ]);
}

function start(code, megabytes?) {
  const instance = new WebAssembly.Instance(
    new WebAssembly.Module(instrumented(moduleOf(code), megabytes)),
  );
  return { ...instance.exports, meter: new Meter(instance) };
}

/** do n--; while (n) */
const COUNT_DOWN = [0x03, 0x40, 0x20, 0, 0x41, 1, 0x6b, 0x22, 0, 0x0d, 0, 0x0b];
/** memset(0, 3, n). The 3 is also the code of `loop`. */
const FILL = [0x41, 0, 0x41, 3, 0x20, 0, 0xfc, 0x0b, 0];

test("a call, a turn of a loop and 32 bytes filled are one step each", () => {
  const counting = start(COUNT_DOWN);
  counting.f(1000);
  expect(counting.meter.used).toBe(1001);
  const filling = start(FILL);
  filling.f(320);
  expect(filling.meter.used).toBe(11);
  expect([...new Uint8Array(filling.m.buffer, 319, 2)]).toEqual([3, 0]);
});

test("a module traps at its first step too many, and goes on trapping until it is allowed more", () => {
  const { f, meter } = start(COUNT_DOWN);
  meter.allow(101);
  f(100);
  expect(meter.isSpent).toBe(false);
  meter.allow(100);
  expect(() => f(100)).toThrow(WebAssembly.RuntimeError);
  expect(meter.isSpent).toBe(true);
  expect(() => f(1)).toThrow(WebAssembly.RuntimeError);
  meter.allow(2);
  f(1);
});

test("a memory can be capped, and an unknown instruction is refused", () => {
  const { m } = start([], 1);
  m.grow(15);
  expect(() => m.grow(1)).toThrow(RangeError);
  expect(() => start([0xfd, 0])).toThrow("0xfd");
});

// Gives each polynomial a memory and a slot, and writes those into the instructions.
import { range } from "es-toolkit";
import { InputError } from "../../base/errors.ts";
import type { Fields, Layout } from "./layout.ts";
import { atPlace } from "./syntax.ts";
import type { Memory, Operation, Polynomial } from "./values.ts";

const operandsOf = ({ a, b, factor }: Operation): Polynomial[] =>
  [a, b, factor].filter((operand) => operand !== undefined);

/** Each memory has one read port, so a pass needs its operands in different ones. */
function chooseHomes(operations: readonly Operation[]): void {
  for (const { factor } of operations) if (factor) factor.home ??= "Factors";
  for (const operation of operations) {
    const operands = operandsOf(operation).reverse();
    for (const operand of operands)
      operand.home ??= operands.some(({ home }) => home === "Scratch") ? "Factors" : "Scratch";
    atPlace(operation, () => {
      if (operation.factor && operation.factor.home !== "Factors")
        throw new InputError("the right side of * must be a result of the lanes, such as an NTT");
      if (new Set(operands.map(({ home }) => home)).size < operands.length)
        throw new InputError("two of its operands are in one memory");
    });
  }
}

function placeIn(memory: Memory, slots: number[], operations: readonly Operation[]): void {
  const readsOf = (operation: Operation): Polynomial[] =>
    memory === "Results"
      ? [operation.encoded].filter((encoded) => encoded !== undefined)
      : operandsOf(operation).filter(({ home }) => home === memory);
  const lastUse = new Map(operations.flatMap((one) => readsOf(one).map((read) => [read, one])));
  const isKept = (polynomial: Polynomial): boolean =>
    Boolean(polynomial.isKept) && memory !== "Results";
  const live = new Set<Polynomial>();
  function take(polynomial: Polynomial): void {
    // The slot that has been free for longest, so that one unit seldom waits for another to read.
    polynomial.slots[memory] = slots.shift();
    if (polynomial.slots[memory] === undefined)
      throw new InputError(`the ${memory} memory has no slot left for this`);
  }

  for (const [polynomial, use] of lastUse)
    if (isKept(polynomial)) atPlace(use, () => take(polynomial));
  for (const operation of operations) {
    atPlace(operation, () => {
      if (operation.unit === "Control" && operation.label && live.size)
        throw new InputError("a polynomial is used on both sides of this line, so `keep` it");
      const { result } = operation;
      const reads = readsOf(operation);
      operation.fields = { ...operation.fields, ...sourceFields(operation, memory) };
      for (const read of reads.filter((one) => live.has(one))) {
        if (!isLastUse(read, operation, operations, readsOf)) continue;
        live.delete(read);
        slots.push(read.slots[memory] ?? 0);
      }
      if (!result || !lastUse.has(result)) return;
      if (!isKept(result)) {
        take(result);
        live.add(result);
      }
      operation.fields = { ...operation.fields, ...targetFields(operation, result, memory) };
    });
  }
}

/** A kept polynomial is written again in each attempt, and its copy for the encoder with it. */
function isLastUse(
  polynomial: Polynomial,
  use: Operation,
  operations: readonly Operation[],
  readsOf: (operation: Operation) => Polynomial[],
): boolean {
  const later = operations.slice(operations.indexOf(use) + 1);
  const next = later.find((one) => one.result === polynomial || readsOf(one).includes(polynomial));
  return !next || !readsOf(next).includes(polynomial);
}

function sourceFields(operation: Operation, memory: Memory): Fields {
  const { a, b, encoded, fields } = operation;
  if (memory === "Results") return encoded ? { from: encoded.slots.Results } : {};
  const operand = operandsOf(operation).find(({ home }) => home === memory);
  if (!operand) return {};
  const slot = { [`${memory.toLowerCase()}_slot`]: operand.slots[memory] };
  return { ...slot, a: (fields.pass ? b : a)?.home, b: b?.home };
}

function targetFields({ unit }: Operation, { slots }: Polynomial, memory: Memory): Fields {
  if (unit === "Decode") return { to: slots.Decoded };
  if (memory === "Results") return { is_result: true, result_slot: slots.Results };
  return { to: memory, to_slot: slots[memory] };
}

export function placePolynomials(operations: readonly Operation[], layout: Layout): void {
  const from = (first: number, bits: string): number[] => range(first, 2 ** layout.size(bits));
  const used = new Set(operations.flatMap((one) => [...operandsOf(one), one.encoded]));
  for (const operation of operations) {
    atPlace(operation, () => {
      if (operation.result && !used.has(operation.result))
        throw new InputError("its result is never used");
    });
  }
  chooseHomes(operations);
  placeIn("Decoded", from(0, "DecodedBits"), operations);
  placeIn("Factors", from(0, "FactorBits"), operations);
  placeIn("Scratch", from(layout.size("TransformSlots"), "ScratchBits"), operations);
  placeIn("Results", from(0, "ResultBits"), operations);
}

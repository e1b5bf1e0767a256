import { cpus } from "node:os";

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
export const toThree = (value: number): number => Number(value.toFixed(3));
export const machine = `${cpus()[0]?.model}, Node ${process.versions.node}`;

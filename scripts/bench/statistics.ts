import { cpus } from "node:os";

export const toThree = (value: number): number => Number(value.toFixed(3));
export const machine = `${cpus()[0]?.model}, Node ${process.versions.node}`;

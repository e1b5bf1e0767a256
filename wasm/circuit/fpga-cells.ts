// The kinds of cell that synthesis leaves, for the 7-series and for the ECP5.
import type { MappedCell } from "../yosys/synthesis.ts";

/** A net's number, or a constant. */
export type Bit = number | string;

export const isLogic = ({ type }: MappedCell): boolean =>
  /^(LUT\d|INV|MUXF\d|PFUMX|L6MUX21)$/.test(type);
export const isCarry = ({ type }: MappedCell): boolean => /^(CARRY4|CCU2C)$/.test(type);
export const isArithmetic = (cell: MappedCell): boolean =>
  isCarry(cell) || /^(DSP48|MULT18)/.test(cell.type);
export const isMemory = ({ type }: MappedCell): boolean => /^(RAM|DP16KD|TRELLIS_DPR)/.test(type);
export const isRegister = ({ type }: MappedCell): boolean => /^(FD[RSCP]E|TRELLIS_FF)/.test(type);
/** Whether its outputs follow its inputs within the cycle, whatever its settings. */
export const passesOn = (cell: MappedCell): boolean => isLogic(cell) || isCarry(cell);
export const isClockPort = (port: string): boolean => /^[CG]$|CLK/.test(port);

const OUTPUT = /^(O|CO|Q\d*|P|[ABP]COUT|CARRYOUT|[SD]PO|DO\w*)$/;
const ECP5_OUTPUT = /^(Z|S[01]|COUT|P\d+)$/;

/** Clocks and constants are left out. */
export function bitsOf(cell: MappedCell, areOutputs: boolean): Bit[] {
  const isOutput = (port: string): boolean => OUTPUT.test(port) || ECP5_OUTPUT.test(port);
  // On an ECP5, C is a LUT's third input.
  const isData = (port: string): boolean => isLogic(cell) || !isClockPort(port);
  return Object.entries(cell.connections)
    .filter(([port]) => isOutput(port) === areOutputs && isData(port))
    .flatMap(([, bits]) => bits.filter((bit) => typeof bit === "number"));
}

// Bytes over simulated UARTs. Only changes are recorded, so millions of cycles take little memory.

import { chunk } from "es-toolkit";
import { breathe } from "../../../base/breathe.ts";
import type { Polynomial } from "../../../base/polynomial.ts";
import type { ModelInfo, ModelLoader } from "../../../wasm/platform.ts";
import { Recording } from "../../../wasm/recording.ts";
import type { Simulator } from "../../../wasm/simulator.ts";
import { drive, loadAndReset, pulse } from "../../drivers/ports.ts";
import { BITS_PER_BYTE, JOBS } from "../../drivers/uart.ts";
import { bytesOfNumber } from "../../drivers/words.ts";
import { type Probe, probe } from "../probe.ts";

export interface Frame {
  /** The first cycle of its start bit. */
  start: number;
  byte: number;
}

export interface Sample {
  cycle: number;
  /** 0 is the start bit, and 9 the stop bit, as the receiver counts. */
  bit: Probe;
  level: Probe;
}

export interface Received {
  byte: Probe;
  framingError: boolean;
}

interface WireRun {
  divisor: number;
  sent: Frame[];
  received: Received[];
  cycles: number;
  recording: Recording;
  info: ModelInfo;
}

export interface FramesRun extends WireRun {
  rxDivisor: number;
  samples: Sample[];
}

export interface RoundTripRun extends WireRun {
  returned: Frame[];
  /** From the NTT's start_i to its done_o. */
  compute: { start: number; end: number };
}

const RECEIVER = ["valid_o", "error_o", "data_o"];

function sendByte(uart: Simulator, byte: number, divisor: number): void {
  uart.runUntil("ready_o", (BITS_PER_BYTE + 1) * divisor);
  drive(uart, { data_i: byte });
  pulse(uart, "valid_i");
}

function framesOf(recording: Recording, transmitter: string, data: string): Frame[] {
  return recording
    .cyclesWhen(`${transmitter}.accept`)
    .map((cycle) => ({ start: cycle + 1, byte: recording.number(data, cycle) }));
}

function describe(recording: Recording, info: ModelInfo, divisor: number): WireRun {
  const received = recording.cyclesWhen("valid_o").map((cycle) => ({
    byte: probe(recording, "data_o", cycle),
    framingError: Boolean(recording.number("error_o", cycle)),
  }));
  return {
    divisor,
    sent: framesOf(recording, "u_tx", "data_i"),
    received,
    cycles: recording.lastCycle,
    recording,
    info,
  };
}

/** The line idles for a bit before the first frame, and for two after the last. */
export async function runFrames(
  load: ModelLoader,
  bytes: Uint8Array,
  divisor: number,
  rxDivisor: number,
): Promise<FramesRun> {
  const { simulator, info } = await loadAndReset(load, "uart-pair");
  drive(simulator, { tx_divisor_i: divisor, rx_divisor_i: rxDivisor });
  const only = [
    ...RECEIVER,
    "line",
    "u_tx.accept",
    "u_rx.sample",
    "u_rx.bit_q",
    "u_rx.line",
    "u_rx.receiving_q",
  ];
  const recording = new Recording(simulator, only);
  recording.recorded.run(divisor - 1);
  for (const byte of bytes) {
    sendByte(recording.recorded, byte, divisor);
    await breathe();
  }
  recording.recorded.run((BITS_PER_BYTE + 2) * divisor);
  const samples = recording
    .finish()
    .cyclesWhen("u_rx.sample")
    .map((cycle) => ({
      cycle,
      bit: probe(recording, "u_rx.bit_q", cycle),
      level: probe(recording, "u_rx.line", cycle),
    }));
  return { ...describe(recording, info, divisor), rxDivisor, samples };
}

/** FIPS 203's ByteEncode12: two coefficients in three bytes. */
export function packPolynomial(f: Polynomial): Uint8Array {
  const bytes = chunk(f, 2).flatMap(([even = 0, odd = 0]) => bytesOfNumber(even + 4096 * odd, 3));
  return Uint8Array.from(bytes);
}

export const NTT_BUSY = "u_board.u_ntt.busy_o";
const WAIT_FOR_NTT = 10_000;

export async function runRoundTrip(
  load: ModelLoader,
  f: Polynomial,
  divisor: number,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (fraction: number) => void } = {},
): Promise<RoundTripRun> {
  const { simulator, info } = await loadAndReset(load, "round-trip");
  drive(simulator, { divisor_i: divisor });
  const board = ["u_board.u_tx.accept", "u_board.to_send", "u_board.index_q", NTT_BUSY];
  const recording = new Recording(simulator, [
    ...RECEIVER,
    ...board,
    "to_board",
    "to_host",
    "u_tx.accept",
  ]);
  const host = recording.recorded;
  const { bytesOut, bytesBack } = JOBS.polynomial;
  let crossed = 0;
  async function afterByte(): Promise<void> {
    onProgress?.(crossed++ / (bytesOut + bytesBack));
    await breathe(signal);
  }
  for (const byte of packPolynomial(f)) {
    sendByte(host, byte, divisor);
    await afterByte();
  }
  for (let at = 0; at < bytesBack; at++) {
    host.step();
    host.runUntil("valid_o", WAIT_FOR_NTT + 3 * BITS_PER_BYTE * divisor);
    await afterByte();
  }
  const [, busy = 0, end = 0] = recording.finish().track(NTT_BUSY).cycles;
  return {
    ...describe(recording, info, divisor),
    returned: framesOf(recording, "u_board.u_tx", "u_board.to_send"),
    compute: { start: busy - 1, end },
  };
}

/** The two flip-flops at the receiver's input. */
const SYNCHRONISER_CYCLES = 2;

/** Where on the sender's frame a sample fell, in bits from the start bit's edge. */
export function bitsInto({ sent, samples, divisor }: FramesRun, sample: Sample): number {
  const first = samples[samples.indexOf(sample) - sample.bit.value] ?? sample;
  const frame = sent.findLast(({ start }) => start <= first.cycle);
  return (sample.cycle - SYNCHRONISER_CYCLES - (frame?.start ?? 0)) / divisor;
}

/** Whether the receiver looked at another bit than the one that it meant to. */
export const hasSlipped = (run: FramesRun, sample: Sample): boolean =>
  Math.floor(bitsInto(run, sample)) !== sample.bit.value;

export function isIntact({ sent, received }: FramesRun, at: number): boolean {
  return received[at]?.byte.value === sent[at]?.byte && !received[at]?.framingError;
}

/** A clock that runs fast counts off a bit in less time. */
export const mismatchedDivisor = (divisor: number, percent: number): number =>
  Math.round(divisor / (1 + percent / 100));

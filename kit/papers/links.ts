// The ways from a processor to the logic, and what a call costs on each.
import { BITS_PER_BYTE, MIN_DIVISOR } from "../drivers/uart.ts";
import type { Offload } from "./profile.ts";

export const LINK_KINDS = ["uart", "axi-lite", "dma", "pipe"] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

export interface HostLink {
  kind: LinkKind;
  /** The wait for each round trip, whatever its size. */
  latencyMicroseconds: number;
  /** Only a UART uses this. */
  baud: number;
  /** Every other kind uses this. */
  cyclesPerWord: number;
}

/** A link that a page offers, with its name and where its figures come from. */
export interface DescribedLink extends HostLink {
  label: string;
  source: string;
}

export const divisorAt = (megahertz: number, baud: number): number =>
  Math.max(MIN_DIVISOR, Math.round((megahertz * 1e6) / baud));

/** In simulation, a call's two round trips spend 23 cycles in the registers of the UARTs and the bus. */
const TURNAROUND_CYCLES = 23 / 2;

/**
 * Ten bits a byte. A receiver reports a byte in the middle of its stop bit, so each change of
 * direction saves half a bit. dilithium-uart.test.ts holds this to the simulation, to the cycle.
 */
export function wireCycles({ bytes, serialTrips }: Offload, divisor: number): number {
  const turning = TURNAROUND_CYCLES - 2 * Math.ceil(divisor / 2);
  return BITS_PER_BYTE * divisor * (bytes[0] + bytes[1]) + serialTrips * turning;
}

/** In seconds. `wait` is paid once for a whole batch. */
export interface Transfer {
  wait: number;
  send: number;
  receive: number;
}

export function transferOf(offload: Offload, link: HostLink, megahertz: number): Transfer {
  const isSerial = link.kind === "uart";
  const [out, back] = isSerial ? offload.bytes : offload.words;
  const cycles = isSerial
    ? wireCycles(offload, divisorAt(megahertz, link.baud))
    : (out + back) * link.cyclesPerWord;
  const each = cycles / (out + back) / (megahertz * 1e6);
  return {
    wait: (isSerial ? offload.serialTrips : 1) * link.latencyMicroseconds * 1e-6,
    send: out * each,
    receive: back * each,
  };
}

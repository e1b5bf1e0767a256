// What it costs to have a board do one operation over a UART. uart.test.ts holds the formula to
// the simulation. Sending, computing and receiving do not overlap, and the board runs at 100 MHz.
import { InputError } from "../../base/errors.ts";

export const CLOCK_HZ = 100e6;
/** 8N1: a start bit, eight of data, and a stop bit. */
export const BITS_PER_BYTE = 10;
export const USUAL_BAUD = 115_200;
/** pq_baud's shortest bit, in cycles. */
export const MIN_DIVISOR = 4;
export const BAUD_RANGE = { lowest: 300, highest: 12_500_000 };

/** Clock cycles in a bit. The hardware counts whole cycles, so most rates are a little off. */
export const divisorFor = (baud: number): number => Math.round(CLOCK_HZ / baud);

/** Such as 115200, 115,200, 9.6k or 3M. */
export function parseBaud(text: string, lowest = BAUD_RANGE.lowest): number {
  const plain = text.trim().replace(/(?<=\d)[,_\s](?=\d{3}(\D|$))/g, "");
  const [, digits, prefix = ""] = /^(\d+(?:\.\d+)?)\s*([km]?)\s*(?:baud|bd)?$/i.exec(plain) ?? [];
  if (!digits) throw new InputError("A baud rate is a number, such as 115200 or 3M");
  const baud = Math.round(Number(digits) * ({ k: 1e3, m: 1e6 }[prefix.toLowerCase()] ?? 1));
  if (baud < lowest || baud > BAUD_RANGE.highest) {
    throw new InputError(
      `The baud rate must be from ${lowest.toLocaleString("en")} to ${BAUD_RANGE.highest.toLocaleString("en")}`,
    );
  }
  return baud;
}

export interface Job {
  /** What the board does, and what crosses the wire. */
  title: string;
  bytesOut: number;
  bytesBack: number;
  cycles: number;
  cyclesSource: string;
  softwareSeconds: number;
  softwareSource: string;
}

const XING_LI = "published by Xing and Li, 2021, for round-3 Kyber-768";
const DA_COSTA = "published by da Costa et al., 2022, for a 667 MHz Cortex-A9";

export const JOBS = {
  polynomial: {
    title: "One NTT: a polynomial out, and one back",
    bytesOut: 384,
    bytesBack: 384,
    cycles: 904,
    cyclesSource: "simulated, pq_ntt with one butterfly",
    softwareSeconds: 378.48e-6 / 2,
    softwareSource: `half of the time for two, ${DA_COSTA}`,
  },
  key: {
    title: "ML-KEM-768 key generation: two seeds out, the public key back",
    bytesOut: 64,
    bytesBack: 1184,
    cycles: 6316,
    cyclesSource: XING_LI,
    softwareSeconds: 5.436e-3,
    softwareSource: DA_COSTA,
  },
  ciphertext: {
    title: "ML-KEM-768 encapsulation: a key and a seed out, the ciphertext and shared key back",
    bytesOut: 1184 + 32,
    bytesBack: 1088 + 32,
    cycles: 7925,
    cyclesSource: XING_LI,
    softwareSeconds: 7.103e-3,
    softwareSource: DA_COSTA,
  },
  signature: {
    title: "ML-DSA-65 signing: a 32-byte message out, the signature back",
    bytesOut: 32,
    bytesBack: 3309,
    cycles: 49_437,
    cyclesSource: "the mean published by Beckwith, Nguyen and Gaj, 2021, for Dilithium3",
    softwareSeconds: 6_193_171 / 168e6,
    softwareSource: "estimated: the mean cycles that pqm4 publishes for a Cortex-M4, at 168 MHz",
  },
} satisfies Record<string, Job>;
export type JobName = keyof typeof JOBS;

export interface Link {
  baud: number;
  /** The host's wait for each round trip, whatever its size. */
  usbSeconds: number;
  /** Operations that share a round trip. */
  batch: number;
}

/** Seconds for each operation. */
export interface Cost {
  send: number;
  compute: number;
  receive: number;
  usb: number;
  total: number;
}

export function costOf(
  { bytesOut, bytesBack, cycles }: Job,
  { baud, usbSeconds, batch }: Link,
): Cost {
  const perByte = (BITS_PER_BYTE * divisorFor(baud)) / CLOCK_HZ;
  const send = bytesOut * perByte;
  const compute = cycles / CLOCK_HZ;
  const receive = bytesBack * perByte;
  const usb = usbSeconds / batch;
  return { send, compute, receive, usb, total: send + compute + receive + usb };
}

/** The rate above which the board beats software, if the delays leave any time for the wire. */
export function breakEvenBaud(job: Job, link: Link, softwareSeconds: number): number | undefined {
  const { compute, usb } = costOf(job, link);
  const spare = softwareSeconds - compute - usb;
  return spare > 0 ? (BITS_PER_BYTE * (job.bytesOut + job.bytesBack)) / spare : undefined;
}

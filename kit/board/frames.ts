// The host's side of the board's frames. docs/board-protocol.md has the format.

import CRC32 from "crc-32";
import { bytesOfNumber, numberAt } from "../drivers/words.ts";

export interface Frame {
  /** One letter: a capital in a request, and a small one in a reply. */
  kind: string;
  sequence: number;
  payload: Uint8Array;
}

export interface ReceivedFrame extends Frame {
  /** Whether its CRC is right. */
  isIntact: boolean;
}

const MARKER = 0xa5;
const HEADER_BYTES = 6;
const CRC_BYTES = 4;
export const SEQUENCES = 2 ** 24;
/** What a frame adds to its payload, stuffed zeros aside. */
export const FRAMING_BYTES = 1 + HEADER_BYTES + CRC_BYTES;

const crcOf = (bytes: number[]): number => CRC32.buf(bytes) >>> 0;

export function encodeFrame({ kind, sequence, payload }: Frame): Uint8Array {
  const header = [kind.charCodeAt(0), ...bytesOfNumber(sequence, 3)];
  const body = [...header, ...bytesOfNumber(payload.length, 2), ...payload];
  const checked = [...body, ...bytesOfNumber(crcOf(body), CRC_BYTES)];
  // A zero after the marker's byte says that it is data, and does not begin a frame.
  const stuffed = checked.flatMap((byte) => (byte === MARKER ? [MARKER, 0] : [byte]));
  return Uint8Array.from([MARKER, ...stuffed]);
}

/** Finds frames in bytes that come in any pieces, among any garbage. */
export class FrameReader {
  #body?: number[];
  #isAfterMarker = false;

  /** Each frame that these bytes complete. */
  read(bytes: Uint8Array): ReceivedFrame[] {
    const found: ReceivedFrame[] = [];
    for (const byte of bytes) {
      const wasAfterMarker = this.#isAfterMarker;
      this.#isAfterMarker = byte === MARKER;
      if (byte === MARKER) continue;
      if (wasAfterMarker && byte !== 0) this.#body = [];
      const body = this.#body;
      if (!body) continue;
      body.push(wasAfterMarker && byte === 0 ? MARKER : byte);
      const end = body.length - CRC_BYTES;
      if (end < HEADER_BYTES || end !== HEADER_BYTES + numberAt(body, 4, 2)) continue;
      found.push({
        kind: String.fromCharCode(body[0] ?? 0),
        sequence: numberAt(body, 1, 3),
        payload: Uint8Array.from(body.slice(HEADER_BYTES, end)),
        isIntact: numberAt(body, end, CRC_BYTES) === crcOf(body.slice(0, end)),
      });
      this.#body = undefined;
    }
    return found;
  }
}

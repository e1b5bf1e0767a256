// Requests and replies over any serial port, with retries. Whatever goes wrong here is a LinkFault.

import { count } from "../../base/format.ts";
import { BITS_PER_BYTE } from "../drivers/uart.ts";
import { encodeFrame, type Frame, FrameReader, type ReceivedFrame, SEQUENCES } from "./frames.ts";
import { decodeIdentity, type Identity } from "./identity.ts";

export interface Port {
  write(bytes: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

interface Listener {
  data(bytes: Uint8Array): void;
  /** The port is gone for good. */
  ended(cause: string): void;
}

export type Opener = (listener: Listener) => Promise<Port>;

/** Says nothing about the design. */
export class LinkFault extends Error {}

/** Totals since the link was opened. */
export interface Traffic {
  trips: number;
  retries: number;
  bytes: number;
  milliseconds: number;
}

const GREETING = { tries: 4, milliseconds: 1500 };
const MAX_TRIES = 5;
/** After this much silence, beyond the wire's own time, the board is asked if it is listening. */
const PATIENCE_MILLISECONDS = 400;
/** A large design simulates slowly, and is silent until it has taken the whole request. */
const SILENCE_MILLISECONDS = { board: 6000, emulated: 120_000 };
const NOTHING = new Uint8Array();

export interface LinkOptions {
  /** The port loses nothing, as in a simulation. So silence is only slowness, and is waited out. */
  isLossless?: boolean;
}

type Heard = Frame | "damaged" | "silence";

export class Link {
  readonly traffic: Traffic = { trips: 0, retries: 0, bytes: 0, milliseconds: 0 };
  /** As the board names it, once it has: a pseudo-terminal takes any rate. */
  baud: number;
  readonly #reader = new FrameReader();
  #port?: Port;
  /** It starts anywhere, so that a reply left over from another run matches nothing. */
  #sequence = (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % SEQUENCES;
  #ended?: LinkFault;
  #waiter?: (heard?: ReceivedFrame) => void;
  #seen = { bytes: 0, frames: 0, isEcho: false };
  #isEmulated = false;
  #greetingMilliseconds = 0;

  readonly #isLossless: boolean;

  constructor(baud: number, { isLossless = false }: LinkOptions = {}) {
    this.baud = baud;
    this.#isLossless = isLossless;
  }

  static async open(opener: Opener, baud: number, options?: LinkOptions): Promise<Link> {
    const link = new Link(baud, options);
    link.#port = await opener({
      data: (bytes) => link.#hear(bytes),
      ended: (cause) => link.#end(`The connection was lost: ${cause}.`),
    });
    return link;
  }

  wireMilliseconds(bytes: number): number {
    return (1000 * BITS_PER_BYTE * bytes) / this.baud;
  }

  async close(): Promise<void> {
    const port = this.#port;
    this.#port = undefined;
    this.#end("The port was closed.");
    await port?.close();
  }

  async greet(): Promise<Identity> {
    const request = { kind: "H", sequence: this.#nextSequence(), payload: NOTHING };
    const began = performance.now();
    const wait = GREETING.milliseconds + this.wireMilliseconds(80);
    this.#seen = { bytes: 0, frames: 0, isEcho: false };
    for (let tries = 0; tries < GREETING.tries; tries++) {
      this.#send(request);
      const heard = await this.#listen(request.sequence, undefined, wait);
      if (typeof heard === "object" && heard.kind === "h") {
        const identity = decodeIdentity(heard.payload);
        this.#isEmulated = identity.isEmulated;
        this.baud = identity.baud || this.baud;
        this.#greetingMilliseconds = this.#count(began, tries);
        return identity;
      }
    }
    throw new LinkFault(this.#whyUnanswered());
  }

  /** `replyBytes` is about how long the reply will be. Asking twice must do no harm. */
  async ask(kind: string, payload: Uint8Array, replyBytes: number): Promise<Frame> {
    const began = performance.now();
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const reply = await this.#tryOnce(
        { kind, sequence: this.#nextSequence(), payload },
        replyBytes,
      );
      if (!reply) continue;
      this.#count(began, tries);
      return reply;
    }
    throw new LinkFault(
      `Bytes were lost or changed in ${MAX_TRIES} tries out of ${MAX_TRIES}. Try another cable ` +
        "or USB socket, or a lower baud rate, and close any other program that uses the port.",
    );
  }

  /**
   * Gives nothing if the request must be sent again. In a silence it sends a greeting as a probe.
   * The board answers in order, so if the probe's answer comes first, the request or its reply was lost.
   */
  async #tryOnce(request: Frame, replyBytes: number): Promise<Frame | undefined> {
    const probe = { kind: "H", sequence: this.#nextSequence(), payload: NOTHING };
    const patience = PATIENCE_MILLISECONDS + 2 * this.#greetingMilliseconds;
    const wire = this.wireMilliseconds(request.payload.length + replyBytes);
    const silence = SILENCE_MILLISECONDS[this.#isEmulated ? "emulated" : "board"];
    const deadline = performance.now() + wire + silence;
    this.#send(request);
    let wait = wire + patience;
    do {
      const before = this.#seen.bytes;
      const heard = await this.#listen(request.sequence, probe.sequence, wait);
      if (heard === "damaged") return undefined;
      if (heard !== "silence") return heard;
      if (this.#seen.bytes === before) this.#send(probe);
      wait = patience;
    } while (performance.now() < deadline);
    throw new LinkFault(
      "The board stopped answering. Was it unplugged, switched off or reprogrammed?",
    );
  }

  #listen(sequence: number, probe: number | undefined, milliseconds: number): Promise<Heard> {
    const { promise, resolve, reject } = Promise.withResolvers<Heard>();
    const timer = this.#isLossless ? undefined : setTimeout(resolve, milliseconds, "silence");
    this.#waiter = (frame) => {
      if (!frame) reject(this.#ended);
      else if (frame.sequence === probe && frame.kind === "h") resolve("damaged");
      else if (frame.sequence === sequence)
        resolve(frame.isIntact && frame.kind !== "d" ? frame : "damaged");
    };
    if (this.#ended) reject(this.#ended);
    return promise.finally(() => clearTimeout(timer));
  }

  #send(frame: Frame): void {
    const bytes = encodeFrame(frame);
    this.traffic.bytes += bytes.length;
    // Not awaited: a port that nobody reads may never finish a write.
    this.#port?.write(bytes).catch(({ message }) => this.#end(`The port failed: ${message}.`));
  }

  #hear(bytes: Uint8Array): void {
    this.traffic.bytes += bytes.length;
    this.#seen.bytes += bytes.length;
    for (const frame of this.#reader.read(bytes)) {
      const isRequest = /[A-Z]/.test(frame.kind);
      this.#seen.frames += Number(frame.isIntact);
      this.#seen.isEcho ||= frame.isIntact && isRequest;
      if (!isRequest) this.#waiter?.(frame);
    }
  }

  #whyUnanswered(): string {
    const { bytes, frames, isEcho } = this.#seen;
    const rate = `${count(this.baud)} baud`;
    if (isEcho)
      return "The port sends back what it is sent. It is the wrong port, such as a console, or its TX is wired to its RX.";
    if (bytes && !frames)
      return (
        `Bytes came back, but no sound frame. The likely cause is a baud or clock mismatch: this end is at ${rate}, ` +
        "and the bitstream’s rate is right only on the clock that it was built for. It may also be the wrong port, or lose bytes."
      );
    return (
      "Nothing answered. Likely causes: the wrong port (a board may show two, or have a second socket for its UART); " +
      `no bitstream (a board forgets it when switched off); or a baud rate other than ${rate}.`
    );
  }

  #count(began: number, retries: number): number {
    const milliseconds = performance.now() - began;
    this.traffic.trips++;
    this.traffic.retries += retries;
    this.traffic.milliseconds += milliseconds;
    return milliseconds;
  }

  #nextSequence(): number {
    this.#sequence = (this.#sequence + 1) % SEQUENCES;
    return this.#sequence;
  }

  #end(cause: string): void {
    this.#ended ??= new LinkFault(cause);
    this.#waiter?.();
  }
}

// Faults that people have reported with serial ports and boards. Time is simulated, not measured.

import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  closeWorkshop,
  solutionOf,
  targetNamed,
  workshop,
  wrapped,
} from "../../scripts/rigs/board.ts";
import { costOf } from "../drivers/uart.ts";
import { DEFAULT_SPEEDS } from "./clocks.ts";
import { encodeFrame } from "./frames.ts";
import { Link } from "./link.ts";
import { rehearse } from "./rehearse.ts";
import { RUN_OVERHEAD_BYTES, runBatch } from "./runs.ts";
import { verifyOn } from "./verify.ts";
import { startVirtualBoard, virtualPort } from "./virtual-port.ts";
import { webSerialPort } from "./web-serial.ts";

const { tools, python } = workshop;
const BAUD = 115_200;
const design = await wrapped("ntt");
const newBoard = (faults, wrapping = design) => startVirtualBoard(tools, wrapping, faults);
const barrett = await wrapped("barrett");
// Compiled now, while the timers are real.
await Promise.all([newBoard(), newBoard({ actualBaud: 2 * BAUD }), newBoard({}, barrett)]);

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => vi.useRealTimers());
afterAll(() => {
  closeWorkshop();
});

/** Moves the clock on whenever nothing else can happen. */
async function finished(work) {
  let isOver = false;
  const watched = work.finally(() => {
    isOver = true;
  });
  watched.catch(() => {});
  while (!isOver) {
    await new Promise(setImmediate);
    if (!isOver) await vi.advanceTimersToNextTimerAsync();
  }
  return watched;
}

test("a rehearsal gives one result, however slow the machine", async () => {
  const { target } = barrett;
  const slowly = {
    ...workshop,
    // The machine sleeps for 200 s after it sends each batch.
    python: {
      start: () => python.start(),
      startCocotb: () => python.startCocotb(),
      call: (name, args, { run }) =>
        python.call(name, args, {
          async run(...batch) {
            const running = run(...batch);
            vi.advanceTimersByTime(200_000);
            return running;
          },
        }),
    },
  };
  const { rehearsal, shell } = await finished(
    rehearse(slowly, target, solutionOf(target), DEFAULT_SPEEDS),
  );
  expect(rehearsal).toMatchObject({ passed: true, kernel_cycles: 2048 });
  expect(shell).toEqual(barrett.shell);
});

function answerOf(board, bytes) {
  board.send(bytes);
  return Uint8Array.from(board.run(1e6).received);
}

/** The simulated board, whose answer comes after the wire's time and a latency. */
const mockPort =
  (board, { latency = 0, out = (bytes) => bytes, back = (bytes) => bytes } = {}) =>
  async (listener) => ({
    async write(bytes) {
      const answer = answerOf(board, out(bytes));
      const wire = Math.round((10_000 * (bytes.length + answer.length)) / BAUD);
      setTimeout(() => listener.data(back(answer)), wire + latency);
    },
    close: async () => {},
  });

/** As strict as a browser's about locks. `deliver` gets each long answer, and the stream's controller. */
class MockSerialPort {
  opened = [];
  writable = null;
  #readable = null;
  #controller;

  constructor(board, deliver = (bytes, stream) => stream.enqueue(bytes)) {
    Object.assign(this, { board, deliver });
  }

  get readable() {
    if (!this.writable || this.isLost) return null;
    this.#readable ??= new ReadableStream({
      start: (controller) => {
        this.#controller = controller;
      },
      cancel: () => {
        this.#readable = null;
      },
    });
    return this.#readable;
  }

  fail(name) {
    this.#controller.error(new DOMException(`${name} occurred.`, name));
    this.#readable = null;
  }

  async open(options) {
    if (this.writable) throw new DOMException("The port is already open.", "InvalidStateError");
    this.opened.push(options);
    const stream = { enqueue: (bytes) => this.#readable && this.#controller.enqueue(bytes) };
    const write = (bytes) => {
      const answer = answerOf(this.board, bytes);
      setTimeout(
        () => (answer.length > 100 ? this.deliver(answer, stream) : stream.enqueue(answer)),
        1,
      );
    };
    this.writable = new WritableStream({ write });
  }

  async close() {
    if (this.#readable?.locked || this.writable.locked) throw new TypeError("a stream is locked");
    this.writable = null;
    this.#readable = null;
  }
}

const verified = (opener, options) =>
  finished(verifyOn(opener, BAUD, python, targetNamed("ntt"), options));
const onWebSerial = (port, options) => verified(webSerialPort(port, BAUD), options);
const without = (bytes, from, count = 1) => Uint8Array.from([...bytes].toSpliced(from, count));
const LINK_FAULT = { passed: false, fault: "link", kernel_cycles: null };

test("after a framing error in mid-reply, the reader is taken again and the request repeated", async () => {
  let errors = 0;
  const port = new MockSerialPort(await newBoard(), (bytes, stream) => {
    if (errors++) return stream.enqueue(bytes);
    stream.enqueue(bytes.slice(0, 500));
    setTimeout(() => port.fail("FramingError"), 1);
  });
  expect(await onWebSerial(port)).toMatchObject({ passed: true, details: { retries: 1 } });
});

test("a port that is unplugged in mid-reply is reported at once", async () => {
  const port = new MockSerialPort(await newBoard(), () => {
    port.isLost = true;
    port.fail("NetworkError");
  });
  const result = await onWebSerial(port);
  expect(result).toMatchObject({
    ...LINK_FAULT,
    message: "The connection was lost: NetworkError occurred.",
  });
  expect(performance.now()).toBeLessThan(100);
});

test("a burst in uneven pieces fits the buffer, and a byte lost from it is the link's fault", async () => {
  let losesOne = false;
  const port = new MockSerialPort(await newBoard(), (whole, stream) => {
    // The page is busy, so only what the buffer holds survives.
    const bytes = (losesOne ? without(whole, 1184) : whole).slice(
      0,
      port.opened[0].bufferSize ?? 255,
    );
    for (let at = 0, size = 1; at < bytes.length; at += size, size = (size * 7 + 3) % 301)
      stream.enqueue(bytes.slice(at, at + size));
  });
  expect(await onWebSerial(port)).toMatchObject({ passed: true, details: { retries: 0 } });
  losesOne = true;
  const result = await onWebSerial(port);
  expect(result).toMatchObject(LINK_FAULT);
  expect(result.message).toContain("Bytes were lost");
});

test("a port that is closed in mid-transfer opens again", async () => {
  const stopper = new AbortController();
  const port = new MockSerialPort(await newBoard(), (bytes, stream) => {
    stream.enqueue(stopper.signal.aborted ? bytes : bytes.slice(0, 99));
    stopper.abort(new Error("stopped"));
  });
  await expect(onWebSerial(port, { signal: stopper.signal })).rejects.toThrow("stopped");
  expect(await onWebSerial(port)).toMatchObject({ passed: true });
  expect([port.opened.length, port.writable]).toEqual([2, null]);
});

test("sound replies that are left over from an earlier run are not believed", async () => {
  const earlier = [];
  const back = (bytes) => earlier.push(bytes) && bytes;
  expect((await verified(mockPort(await newBoard(), { back }))).passed).toBe(true);
  const stale = async (listener) => ({
    write: async () => void setTimeout(() => earlier.splice(0).map(listener.data), 1),
    close: async () => {},
  });
  expect(await verified(stale)).toMatchObject({ ...LINK_FAULT, source: null, design_hash: null });
});

test("a divisor for 50 MHz on a 100 MHz clock is called a baud or clock mismatch", async () => {
  const result = await verified(mockPort(await newBoard({ actualBaud: (BAUD * 868) / 434 })));
  expect(result).toMatchObject(LINK_FAULT);
  expect(result.message).toContain("baud or clock mismatch");
});

test("a rate that is 2% off still works", async () => {
  expect((await verified(mockPort(await newBoard({ actualBaud: 1.02 * BAUD })))).passed).toBe(true);
});

test.each([2, 16])("%i ms of USB delay is host delay, and changes no cycle", async (latency) => {
  const { kernel_cycles, wire_ms, host_ms, details } = await verified(
    mockPort(await newBoard(), { latency }),
  );
  expect(kernel_cycles).toBe(8 * 4481);
  expect(wire_ms).toBeCloseTo((10_000 * details.wire_bytes) / BAUD);
  expect(wire_ms / details.predicted.wire_ms).toBeLessThan(1.05);
  // The mock rounds the wire's time to a millisecond.
  for (const delay of [host_ms, details.predicted.host_ms])
    expect(Math.abs(delay - 2 * latency)).toBeLessThan(1.5);
});

test("the cost model predicts 256 requests of one coefficient, and one of 256", async () => {
  const link = await Link.open(mockPort(await newBoard({}, barrett), { latency: 16 }), BAUD);
  const identity = await finished(link.greet());
  for (const batch of [1, 256]) {
    const began = performance.now();
    for (let done = 0; done < 256; done += batch)
      await finished(runBatch(link, identity, new Uint8Array(3 * batch), batch, batch));
    const bytesBack = (Math.ceil(1.5 * batch) + RUN_OVERHEAD_BYTES) / batch;
    const { total } = costOf(
      { bytesOut: 3, bytesBack, cycles: 1 },
      { baud: BAUD, usbSeconds: 0.016, batch },
    );
    expect((performance.now() - began) / (256_000 * total)).toBeCloseTo(1, 1);
  }
});

test("a polynomial sent while the receiver is stalled is caught, and the next frame is heard", async () => {
  const board = await newBoard();
  let stalls = 0;
  // The shell takes nothing while it answers, so a greeting just ahead costs the request its start.
  const hello = encodeFrame({ kind: "H", sequence: 0, payload: new Uint8Array() });
  const stalled = (bytes) => (bytes.length > 100 && !stalls++ ? [...hello, ...bytes] : bytes);
  expect(await verified(mockPort(board, { out: stalled }))).toMatchObject({
    passed: true,
    details: { retries: 1 },
  });
  for (const spoil of [
    (bytes) => without(bytes, 300, 40),
    (bytes) => bytes.with(300, bytes[300] ^ 4),
  ]) {
    let spoiled = 0;
    const out = (bytes) => (bytes.length > 100 && spoiled++ < 2 ? spoil(bytes) : bytes);
    expect(await verified(mockPort(board, { out }))).toMatchObject({
      passed: true,
      details: { retries: 2 },
    });
  }
});

test("a port that never answers ends within ten seconds, with the likely causes", async () => {
  const result = await verified(async () => ({
    write: () => new Promise(() => {}),
    close: async () => {},
  }));
  expect(result).toMatchObject(LINK_FAULT);
  expect(result.message).toMatch(/wrong port.*no bitstream.*baud rate/);
  expect(performance.now()).toBeLessThan(7000);
});

test("a console that echoes is called the wrong port", async () => {
  const echo = async ({ data }) => ({ write: async (bytes) => data(bytes), close: async () => {} });
  expect((await verified(echo)).message).toContain("sends back what it is sent");
});

test.each([300, 3000, 30_000])(
  "losing one byte in %i is never blamed on the design",
  async (dropOneIn) => {
    const board = await newBoard();
    vi.useRealTimers();
    const opener = virtualPort(board, { dropOneIn, seed: dropOneIn });
    const { passed, fault } = await verifyOn(opener, BAUD, python, design.target, {
      seed: "losses",
    });
    expect(passed ? "link" : fault).toBe("link");
    if (dropOneIn !== 3000) expect(passed).toBe(dropOneIn > 3000);
  },
);

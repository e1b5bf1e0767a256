import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { filesUnder } from "../../base/files.ts";
import { readLabFiles } from "../../cli/disk/labs.ts";
import {
  closeWorkshop,
  solutionOf,
  targetNamed,
  targets,
  workshop,
  wrapped,
} from "../../scripts/rigs/board.ts";
import { sampled } from "../../scripts/rigs/full.ts";
import { powerUp } from "../../wasm/netlist/simulator.ts";
import { parseLab } from "../lab/lab.ts";
import { withRecord } from "../work/board-runs.ts";
import { DEFAULT_SPEEDS, divisorOf, fabricClock, timingWarning, zynqClockHz } from "./clocks.ts";
import { encodeFrame, FrameReader } from "./frames.ts";
import { rehearse } from "./rehearse.ts";
import { designHash } from "./target.ts";
import { verifyOn } from "./verify.ts";
import { compileVirtualBoard, startVirtualBoard, virtualPort } from "./virtual-port.ts";
import { wiringOf } from "./wiring.ts";

const { tools, python } = workshop;
afterAll(() => {
  closeWorkshop();
});

const edited = (id, from, to) =>
  Object.fromEntries(
    Object.entries(solutionOf(targetNamed(id))).map(([name, text]) => {
      expect(text).toContain(from);
      return [name, text.replace(from, to)];
    }),
  );

describe("on the virtual board", () => {
  // 1,024 words a batch and the latency; the labs' own counts; the systems' own timers.
  const CYCLES = {
    barrett: 2 * 1024,
    montgomery: 2 * (1024 + 3),
    butterfly: 2 * (1024 + 5),
    "keccak-round": 32,
    ntt: 8 * 4481,
    "kyber-meter": 71 + 135 + 273 + 939 + 939 + 75,
  };

  test.each(
    sampled(
      targets.map(({ id }) => id),
      Object.keys(CYCLES),
    ),
  )("%s passes, with little on the wire but vectors", async (id) => {
    const { passed, source, kernel_cycles, details } = (await wrapped(id)).rehearsal;
    expect([passed, source, details.retries]).toEqual([true, "emulated", 0]);
    if (id in CYCLES) expect(kernel_cycles).toBe(CYCLES[id]);
    expect(details.round_trips).toBeLessThanOrEqual(id === "soc" ? 7 : 6);
  });

  test.each(["montgomery", "ntt"])("every other right answer to %s passes", async (id) => {
    for (const [name, text] of Object.entries(filesUnder(readLabFiles(id), "also-right")))
      expect((await wrapped(id, { [name]: text })).rehearsal.passed, name).toBe(true);
  });

  test("a wrong design is blamed, with a failing input", async () => {
    const { rehearsal } = await wrapped("barrett", targetNamed("barrett").starter);
    expect(rehearsal).toMatchObject({ passed: false, fault: "design" });
    const [, x, r] = /x_i = (\d+): r_o = (\d+) is right, and r_o = 3329 came/.exec(
      rehearsal.message,
    );
    expect(Number(r)).toBe(x % 3329);
  });

  test("the watchdog stops a design that never finishes, and the board lives on", async () => {
    const design = await wrapped("ntt", edited("ntt", "done_o <= !rst_i", "done_o <= 0"));
    const board = await startVirtualBoard(tools, design);
    for (const _ of [1, 2]) {
      const result = await verifyOn(virtualPort(board), 115_200, python, design.target);
      expect(result).toMatchObject({ passed: false, fault: "design", kernel_cycles: null });
      expect(result.message).toContain(
        "it gave 0 of 1,024 words, and then nothing for 250,000 cycles",
      );
      expect(board.leds & 0b0111_1111).toBe(0b0010_0001);
    }
  });

  test("a design is in reset from power-up, whatever the registers hold", async () => {
    const program = await compileVirtualBoard(tools, await wrapped("montgomery"));
    for (let seed = 1; seed <= 50; seed++) {
      const top = await powerUp(program, { seed });
      const reset = top.signal("u_harness.design_rst");
      for (; top.cycle < 20; top.step()) expect(reset.get(), `seed ${seed}`).toBe(1);
    }
  });

  test("the board names its lab and design, predicts its cycles, and gets fresh vectors", async () => {
    const design = await wrapped("butterfly");
    const board = await startVirtualBoard(tools, design);
    const requests = new Set();
    const opener = async (listener) => {
      const port = await virtualPort(board)(listener);
      const write = (bytes) => {
        if (bytes.length > 100) requests.add(String(bytes.slice(20, 60)));
        return port.write(bytes);
      };
      return { ...port, write };
    };
    const run = (id, options) => verifyOn(opener, 115_200, python, targetNamed(id), options);
    const results = [await run("butterfly", { hash: design.hash }), await run("butterfly")];
    expect(requests.size).toBe(4);
    for (const { passed, design_hash, details } of results)
      expect([passed, design_hash, details.predicted.kernel_cycles]).toEqual([
        true,
        design.hash,
        2058,
      ]);
    const others = [await run("ntt"), await run("butterfly", { hash: "0".repeat(32) })];
    expect(others.map(({ passed, fault }) => [passed, fault])).toEqual(
      Array(2).fill([false, "bitstream"]),
    );
    expect(others[0].message).toContain("“butterfly”, not for ntt");

    const work = { format: 1, files: {}, boardRuns: { board: { passed: true } } };
    expect(withRecord(work, others[1], {})).toEqual(work);
    expect(Object.keys(withRecord(work, results[0], {}).boardRuns)).toEqual(["board", "emulated"]);
  });

  test("a design may bring its own copy of a module that the shell uses", async () => {
    const files = {
      ...solutionOf(targetNamed("barrett")),
      "pq_shell.sv": "module pq_shell; endmodule",
    };
    expect((await wrapped("barrett", files)).rehearsal.passed).toBe(true);
  });
});

describe("a new lab needs no wrapper", () => {
  const CLOCKED = 'clk_i = "in 1"\nrst_i = "in 1"\n';
  const labWith = (ports, board = "") =>
    parseLab("new", {
      "lab.toml": `format = 1\ntitle = ""\nsummary = ""\norder = 1\nlanguage = "verilog"\nminutes = 1
        top = "m"\nchecks = [{ id = "a", name = "a", points = 1 }]\n[ports]\n${ports}\n[board]\n${board}`,
      "handout.md": "",
      "checks.py": "",
      "starter/m.sv": "",
      "board.py": `from pqlab_board import Batch
def batches(depth):
    x = [n * 5 % 32 - 16 for n in range(21)]
    return [Batch("all", {"x_i": x}, {"y_o": [3 * n for n in x]}, 21)]`,
    });
  const DATA = 'x_i = "in signed 5"\ny_o = "out signed 7"\n';
  const header =
    "module m(input clk_i, rst_i, input signed [4:0] x_i, output logic signed [6:0] y_o";

  test.each([
    [
      "with start and done",
      'start_i = "in 1"\ndone_o = "out 1"',
      "",
      `, input start_i, output logic done_o); logic busy;
       always_ff @(posedge clk_i) begin busy <= start_i; done_o <= busy; y_o <= busy ? 3 * x_i : 0; end`,
      2 * 21,
    ],
    [
      "with back-pressure and a tied port",
      'valid_i = "in 1"\nready_o = "out 1"\nvalid_o = "out 1"\nk_i = "in 2"\ndebug_o = "out 9"',
      'tied = { k_i = 3 }\nignored = ["debug_o"]',
      `, input valid_i, input [1:0] k_i, output logic ready_o, valid_o, output [8:0] debug_o);
       assign ready_o = !valid_o; assign debug_o = '1;
       always_ff @(posedge clk_i) begin valid_o <= !rst_i && valid_i && ready_o; y_o <= k_i * 7'(x_i); end`,
      2 * 21,
    ],
    ["with no handshake", "", "", "); assign y_o = 3 * x_i;", 21],
  ])("%s", async (_, ports, board, body, cycles) => {
    const files = { "m.sv": `${header}${body} endmodule` };
    const lab = labWith(CLOCKED + DATA + ports, board);
    const { rehearsal } = await rehearse(workshop, lab, files, DEFAULT_SPEEDS);
    expect(rehearsal).toMatchObject({ message: "All 21 words are right.", kernel_cycles: cycles });
  });

  test("a declaration that cannot work is named", () => {
    expect(() => wiringOf(labWith(DATA, 'ignored = ["z_o"]'))).toThrow("names z_o");
    expect(() => wiringOf(labWith('x_i = "in 5"'))).toThrow("a data output");
    expect(() => wiringOf(labWith(DATA, "depth = 100000"))).toThrow("do not fit a frame");
  });
});

test("frames come back whole from any pieces, after any garbage", () => {
  const bytes = fc.array(fc.oneof(fc.constantFrom(0xa5, 0), fc.nat(255)), { maxLength: 60 });
  fc.assert(
    fc.property(bytes, bytes, fc.nat(2 ** 24 - 1), fc.nat(99), (garbage, data, sequence, cut) => {
      const frame = { kind: "r", sequence, payload: Uint8Array.from(data) };
      const wire = Uint8Array.from([...garbage, ...encodeFrame(frame)]);
      const reader = new FrameReader();
      const found = [wire.slice(0, cut), wire.slice(cut)].flatMap((piece) => reader.read(piece));
      expect(found.filter(({ isIntact }) => isIntact)).toEqual([{ ...frame, isIntact: true }]);
    }),
    { seed: 203, numRuns: 500 },
  );
});

test("every clock is at or just below the one asked for, with the MMCM in its ranges", () => {
  for (let mhz = 10; mhz <= 250; mhz += 0.5) {
    const { hz, mmcm = { multiply: 10, divide: 1, outputDivide: 10 } } = fabricClock(mhz);
    const vco = (100 * mmcm.multiply) / mmcm.divide;
    expect([vco >= 600, vco <= 1200, mmcm.multiply <= 64, mmcm.outputDivide <= 128]).not.toContain(
      false,
    );
    expect(hz).toBe(Math.round((1e6 * vco) / mmcm.outputDivide));
    expect([hz <= 1e6 * mhz, hz > 0.99e6 * mhz, zynqClockHz(mhz) <= 1e6 * mhz]).not.toContain(
      false,
    );
  }
  expect([50, 75, 80].map((mhz) => fabricClock(mhz).hz / 1e6)).toEqual([50, 75, 80]);
  expect([100e6, 50e6].map((hz) => divisorOf(hz, 115_200))).toEqual([868, 434]);
  expect(() => divisorOf(25e6, 2e6)).toThrow("within 2%");
  expect([timingWarning(4.9, 100), timingWarning(7.86, 60), timingWarning(0, 250)]).toEqual(
    Array(3).fill(undefined),
  );
  expect(timingWarning(7.86, 100)).toContain("Try a clock of 60 MHz");
  expect(timingWarning(5.1, 100)).toContain("Try a clock of 95 MHz");
});

test("a design's hash follows its code and lab, and not how its files were saved", () => {
  const ntt = targetNamed("ntt");
  const files = { "a.sv": "one\ntwo\n", "b.sv": "three" };
  const hash = designHash(ntt, files);
  expect(designHash(ntt, { "B-1.SV": "three\r\n\r\n", x: "\ufeffone \r\ntwo" })).toBe(hash);
  expect(designHash(ntt, { ...files, "b.sv": "threE" })).not.toBe(hash);
  expect(designHash(targetNamed("barrett"), files)).not.toBe(hash);
});

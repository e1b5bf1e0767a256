import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bytesToHex } from "@noble/hashes/utils.js";
import { ml_kem768 } from "@noble/post-quantum/ml-kem.js";
import { afterAll, expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..", "..");
const scratch = mkdtempSync(join(tmpdir(), "pqlab-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function pqlab(files, ...args) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(scratch, name), content);
  const launch = [join(ROOT, "scripts", "launch.mjs"), "pqlab", ...args, "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, launch, {
    cwd: scratch,
    encoding: "utf8",
  });
  return { status, stderr, json: JSON.parse(stdout) };
}

function kemVectors() {
  const m = new Uint8Array(32).fill(7);
  const { publicKey, secretKey } = ml_kem768.keygen(new Uint8Array(64).fill(1));
  const { cipherText, sharedSecret } = ml_kem768.encapsulate(publicKey, m);
  const [ek, dk, c, k] = [publicKey, secretKey, cipherText, sharedSecret].map(bytesToHex);
  const group = (tgId, name, tests, parameterSet = "ML-KEM-768") => ({
    tgId,
    parameterSet,
    function: name,
    tests: tests.map((fields, at) => ({ tcId: 10 * tgId + at, ...fields })),
  });
  return {
    algorithm: "ML-KEM",
    mode: "encapDecap",
    testGroups: [
      group(1, "encapsulation", [
        { ek, m: bytesToHex(m), c, k },
        { ek, m: bytesToHex(m), c, k: "00".repeat(32) },
      ]),
      group(2, "decapsulation", [
        { dk, c, k },
        { d: "01".repeat(32), z: "01".repeat(32), c, k },
      ]),
      group(3, "encapsulationKeyCheck", [
        { ek: `ffff${ek.slice(4)}`, testPassed: false },
        { ek, testPassed: false },
      ]),
      group(4, "encapsulation", [{ ek }], "ML-KEM-2048"),
    ],
  };
}

const hashVectors = (tests, testType = "AFT") =>
  JSON.stringify({ algorithm: "SHA3-256", testGroups: [{ tgId: 1, testType, tests }] });
const EMPTY_MESSAGE = { tcId: 1, msg: "00", len: 0, md: createHash("sha3-256").digest("hex") };

test.each(["model", "blocks", "core"])(
  "vectors on %s tells passed, failed and skipped apart",
  (on) => {
    const { status, json } = pqlab(
      { "kem.json": JSON.stringify(kemVectors()) },
      "vectors",
      "kem.json",
      "--on",
      on,
    );
    expect([status, json.passed, json.failed, json.skipped]).toEqual([1, 4, 2, 1]);
    expect(json.cases.filter((c) => c.passed).map((c) => [c.group, c.id])).toEqual([
      [1, 10],
      [2, 20],
      [2, 21],
      [3, 30],
    ]);
    expect(json.cases[1].message).toContain("k differs from byte 0");
    if (on === "model") expect(json.cases[0].cycles).toBeNull();
    else if (on === "core") expect(json.cases[0].cycles).toBe(2671);
    else expect(json.cases[0].cycles).toBeGreaterThan(7 * 904);
  },
);

test("a vector file as Windows saves it, with bit lengths skipped", () => {
  const text = hashVectors([EMPTY_MESSAGE, { ...EMPTY_MESSAGE, tcId: 2, len: 3 }]).replaceAll(
    ",",
    ",\r\n",
  );
  const { status, json } = pqlab(
    { "a b.JSON": Buffer.from(`\ufeff${text}`, "utf16le") },
    "vectors",
    "a b.JSON",
  );
  expect([status, json.passed, json.failed, json.skipped]).toEqual([0, 1, 0, 1]);
});

test("Monte Carlo groups are skipped, and a file of nothing else does not pass", () => {
  const { status, json } = pqlab(
    { "mct.json": hashVectors([EMPTY_MESSAGE], "MCT") },
    "vectors",
    "mct.json",
  );
  expect([status, json.passed, json.skipped, json.cases[0].passed]).toEqual([1, 0, 1, false]);
});

test.each([
  ["cut off", hashVectors([EMPTY_MESSAGE]).slice(0, -30), "cut off"],
  ["of an unknown algorithm", '{"algorithm": "RSA", "testGroups": []}', "unknown algorithm RSA"],
  ["empty", "", "empty"],
  ["without cases", hashVectors([]), "no test cases"],
  [
    "without answers",
    hashVectors([{ tcId: 4, msg: "", len: 0 }]),
    "group 1, case 4: md is missing",
  ],
  ["with bad hex", hashVectors([{ ...EMPTY_MESSAGE, md: "xy" }]), "in md, “x” is not a hex digit"],
  ["of prose", "Dear colleague", "unknown format"],
])("a vector file that is %s gets status 2 and the cause", (_, text, cause) => {
  const { status, stderr, json } = pqlab({ "bad.json": text }, "vectors", "bad.json");
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(json.error).toContain(cause);
});

test.each([
  [["vectors", "absent.json"], "no such file"],
  [["vectors", "."], "not a file"],
  [["vectors", "x", "--on", "moon"], "model, blocks"],
  [["vectors", "x", "--port", "tty"], "--port needs --on core"],
  [["vectors", "x", "--on", "core", "--baud", "1M"], "--baud needs both"],
  [["grade", "nolab", "x.py"], "barrett, butterfly, cbd"],
  [["grade", "cbd"], "missing required argument"],
  [["paper", "nothing"], "the papers are kyber-hls, kyber-meter and dilithium-uart"],
  [["paper", "kyber-meter", "--seed", "x"], "The seed must be a whole number"],
  [["paper", "kyber-meter", "--baud", "9600"], "has no UART"],
  [["paper", "dilithium-uart", "--baud", "0"], "The baud rate must be from"],
  [["paper", "dilithium-uart", "--kernels", "vitis"], "the kernels are rtl or hls"],
  [["frobnicate"], "unknown command"],
])("pqlab %j gets status 2 and the cause", (args, cause) => {
  const { status, stderr } = pqlab({}, ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("grade takes a file under any name, as Notepad saves it", () => {
  const solution = readFileSync(join(ROOT, "labs/cbd/solution/cbd.py"), "utf8");
  const name = "Doe, J (final) $2.txt";
  const { status, json } = pqlab(
    { [name]: `\ufeff# η, by Zoë\r\n${solution.replaceAll("\n", "\r\n")}` },
    "grade",
    "CBD",
    name,
  );
  expect([status, json.score, json.max_score]).toEqual([0, 100, 100]);
});

test("code that does not compile is a result, not bad input", () => {
  const { status, json } = pqlab(
    { "a.py": "x = 1\ndef compress(x d):\n" },
    "grade",
    "compress",
    "a.py",
  );
  expect([status, json.score]).toEqual([1, 0]);
  expect(json.checks[0]).toMatchObject({
    passed: false,
    message: expect.stringContaining("Line 2: SyntaxError"),
  });
});

const ADDER =
  'module add #(parameter W = 4) (input [W-1:0] a, b, output [W:0] y);\n`include "sum.vh"\nendmodule\nmodule other(input [3:0] a, b, output [4:0] y); assign y = a | b; endmodule';
const ADDER_TEST = `import cocotb
from cocotb.triggers import Timer
from helper import BIG
@cocotb.test()
@cocotb.parametrize(total=[400, 401])
async def adds(dut, total):
    dut.a.value, dut.b.value = BIG, BIG
    await Timer(5, "ns")
    assert dut.y.value == total
`;

test("sim finds the files beside a design and its test, and writes a VCD", () => {
  const files = {
    "add.v": `\ufeff${ADDER.replaceAll("\n", "\r\n")}`,
    "sum.vh": "assign y = a + b;",
    "tb.py": ADDER_TEST,
    "helper.py": "BIG = 200",
  };
  const { status, json } = pqlab(
    files,
    ..."sim add.v --top add --test tb.py -G W=8 --vcd out.vcd".split(" "),
  );
  expect([status, json.passed, json.failed]).toEqual([1, 1, 1]);
  expect(readFileSync(join(scratch, "out.vcd"), "utf8")).toMatch(
    /wire 9 (\S+) y .*b110010000 \1\n/s,
  );
  expect(pqlab({}, ..."sim add.v --top adder --test tb.py".split(" "))).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining("have add, other") },
  });
});

test("synth gives estimates and a counterexample, and refuses a loop", () => {
  const { status, json } = pqlab(
    { "add.v": ADDER, "sum.vh": "assign y = a + b;" },
    ..."synth add.v --top add --prove other".split(" "),
  );
  expect([status, json.lut, json.ff, json.dsp, json.bram36, json.kind]).toEqual([
    1,
    4,
    0,
    0,
    0,
    "estimated",
  ]);
  expect([json.logic_ns > 0, json.proof.message]).toEqual([
    true,
    "Counterexample: a = 1, b = 1 gives y = 2, and should give y = 1.",
  ]);
  expect(
    pqlab({ "sum.vh": "assign y = a + y;" }, ..."synth add.v --top add".split(" ")),
  ).toMatchObject({ status: 1, json: { diagnostics: [{ kind: "loop" }] } });
});

test("grade takes an exported file, and not the score in it", () => {
  const source = readFileSync(join(ROOT, "labs/montgomery/solution/fqmul.sv"), "utf8").replace(
    "rst_i ? '0 : ",
    "",
  );
  const work = {
    format: 1,
    files: { "fqmul.sv": source },
    lastScore: { score: 100, max_score: 100 },
  };
  const files = {
    "hand in.txt": JSON.stringify({
      kind: "pqlab-work",
      format: 1,
      labs: { montgomery: { work } },
    }),
  };
  expect(pqlab(files, "grade", "montgomery", "hand in.txt")).toMatchObject({
    status: 1,
    json: { score: 90, diagnostics: [{ kind: "reset", line: 24 }] },
  });
  expect(pqlab({}, "grade", "ntt", "hand in.txt")).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining("no work on ntt") },
  });
});

test("paper sets each published figure beside ours, and no block is slower than the paper's", () => {
  const { status, json } = pqlab({}, "paper", "Kyber-Meter", "--seed", "7");
  expect([status, json.seed, json.checks.length]).toEqual([0, 7, 15]);
  for (const { name, unit, published, ours, kind, why } of json.rows) {
    expect([name, unit, why].every(Boolean) && [published, ours].every(Number.isFinite)).toBe(true);
    expect(["simulated", "estimated"]).toContain(kind);
  }
  const cycles = json.rows.filter(({ unit }) => unit === "cycles");
  expect(cycles.map(({ published, ours, kind }) => [published, ours, kind])).toEqual(
    [
      [75, 71],
      [138, 135],
      [294, 273],
      [2072, 939],
      [2075, 939],
      [130, 75],
    ].map((pair) => [...pair, "simulated"]),
  );
  expect(new Set(json.rows.map(({ name }) => name)).size).toBe(json.rows.length);
});

test("hls --simulate does not pass a design that main() never calls", () => {
  const files = { "a.cpp": "int twice(int x) { return 2 * x; }\nint main() { return 0; }\n" };
  const { status, json } = pqlab(
    files,
    "hls",
    "a.cpp",
    "--top",
    "twice",
    "--out",
    "out",
    "--simulate",
  );
  expect([status, json.c_simulation.passed, json.c_simulation.calls]).toEqual([1, true, 0]);
});

test("paper splits dilithium-uart's time at any rate", () => {
  const { status, json } = pqlab({}, "paper", "dilithium-uart", "--baud", "115,200");
  expect([status, json.split.baud]).toEqual([0, 115200]);
  expect(json.split.operations.map(({ name }) => name)).toEqual(["KeyGen", "Sign", "Verify"]);
  for (const { calls, wire_ms, kernel_ms, host_ms, host_after_calls_ms } of json.split.operations) {
    const sum = (key) => calls.reduce((all, call) => all + call[key], 0);
    expect(wire_ms / (sum("bytes_out") + sum("bytes_back"))).toBeCloseTo(10_000 / 115200, 3);
    expect(kernel_ms).toBeCloseTo(sum("kernel_cycles") / 100_000, 9);
    expect(host_ms).toBeCloseTo(sum("host_ms") + host_after_calls_ms, 9);
  }
  expect(json.rows.find(({ unit }) => unit === "bits")).toMatchObject({ published: 13, ours: 14 });
  expect(json.checks.map(({ passed }) => passed)).toEqual(Array(4).fill(true));
});

if (process.env.PQLAB_FULL)
  test("paper runs dilithium-uart again on compiled kernels", () => {
    const { status, json } = pqlab({}, "paper", "dilithium-uart", "--kernels", "hls");
    expect([status, json.checks.map(({ passed }) => passed)]).toEqual([0, Array(8).fill(true)]);
    const onRtl = json.split.operations.flatMap(({ calls }) => calls);
    expect(json.compiled_kernels.map(({ kernel, calls, hls }) => [kernel, calls, hls > 0])).toEqual(
      ["expand", "shake", "vectors"].map((id) => [
        id,
        onRtl.filter((c) => c.name === id).length,
        true,
      ]),
    );
  });

test("a student's variant is written out, and is graded only when it is asked for", () => {
  const whose = ["--student", "AB12", "--variant-seed", "fall"];
  const { json } = pqlab({}, "variant", "compress", ...whose, "--out", "ab12", "--solution");
  expect(readFileSync(join(scratch, "ab12/handout.md"), "utf8")).toContain(`${json.variant.q}`);
  const files = { "a.py": readFileSync(join(scratch, "ab12/solution/compress.py"), "utf8") };
  const work = { format: 1, files, enrolment: { student: "ab12", seed: "fall" } };
  const exported = {
    w: JSON.stringify({ kind: "pqlab-work", format: 1, labs: { compress: { work } } }),
  };
  expect(pqlab(exported, "grade", "compress", "w", ...whose).json).toMatchObject({
    score: 100,
    notices: [],
  });
  const standard = pqlab({}, "grade", "compress", "w");
  expect([standard.status, standard.json.notices[0]]).toEqual([
    1,
    expect.stringContaining("--student=ab12"),
  ]);
  expect(pqlab({}, "grade", "compress", "w", "--student", "ab12").json.error).toContain(
    "needs both",
  );
});

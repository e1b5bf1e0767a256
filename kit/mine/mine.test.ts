import { afterAll, describe, expect, test } from "vitest";
import { filesUnder } from "../../base/files.ts";
import { labIds, readLab, readLabFiles } from "../../cli/disk/labs.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { HlsTools } from "../../hls/tools.ts";
import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { VerilogTools } from "../../wasm/yosys/tools.ts";
import { hardwareIn } from "../design/answers.ts";
import { buildForLab } from "../design/compile.ts";
import { asNtt } from "../drivers/hls/as-ntt.ts";
import { Model } from "../model/model.ts";
import { runPermutation, showsStop } from "../traces/keccak/permutation.ts";
import { EXAMPLE } from "../traces/kem/exchange.ts";
import { mineBackend } from "./backend.ts";
import { inferFault } from "./impulses.ts";
import { withMyRound } from "./keccak.ts";
import { layersOf, PAIRS, sumAndDifference } from "./layers.ts";
import { runMine } from "./transform.ts";

const python = new Python(nodePlatform);
const tools = new VerilogTools(nodePlatform);
const hls = new HlsTools(nodePlatform);
const load = modelLoader(nodePlatform);
afterAll(() => {
  python.stop();
  tools.stop();
  hls.stop();
});

async function blockOf(id, edit = (text) => text) {
  const lab = readLab(id);
  const [[name, solution]] = Object.entries(hardwareIn(filesUnder(readLabFiles(id), "solution")));
  const { design, source } = await buildForLab({ tools, hls }, lab, { [name]: edit(solution) });
  if (lab.language !== "hls") return { kind: lab.block, design, files: source.files };
  const adapted = asNtt(source);
  return { kind: lab.block, design: (await tools.compile(adapted)).design, files: adapted.files };
}

const keyGen = (model) => model.run("keyGen", "ML-KEM-512", EXAMPLE.d, EXAMPLE.z);

describe.each(labIds().filter((id) => readLab(id).block))("the block of %s", (id) => {
  test("makes the model's keys, in simulated cycles", async () => {
    const model = new Model(python, [await mineBackend(await blockOf(id), load, tools)]);
    expect(await keyGen(model)).toEqual(await keyGen(new Model(python)));
    expect(model.cycles).toBeGreaterThan(500);
  });
});

test("a hash that never gives a small number does not hang ML-KEM", async () => {
  const block = await blockOf("keccak-round", (text) => text.replace(/= Lane == 0 .*/, "= '1;"));
  await expect(keyGen(new Model(python, [await mineBackend(block, load, tools)]))).rejects.toThrow(
    "sampling never ends",
  );
});

test("a wrong multiplier is placed at the first butterfly that it spoils", async () => {
  const f = Array.from({ length: 256 }, (_, at) => (at * at + 1) % 3329);
  const zetaR = (PAIRS[2][64].zeta * 2 ** 16) % 3329;
  const { design } = await blockOf("montgomery", (text) =>
    text.replace("a_i * b_i", `b_i == ${zetaR} ? 0 : a_i * b_i`),
  );
  expect(await runMine(design, "fqmul", f)).toMatchObject({
    how: "ports",
    fault: { layer: 3, j: 128 },
  });
});

test.each(PAIRS.map((pairs, at) => pairs[(37 * at + 5) % 128]))(
  "impulses find a wrong twiddle in layer $layer at j = $j",
  async (faulty) => {
    function transform(f) {
      let layer = 0;
      return layersOf(f, (operands) => {
        const pairs = PAIRS[layer++];
        return operands.map(({ a, b, zeta }, at) =>
          sumAndDifference(a, b * (zeta + Number(pairs[at] === faulty))),
        );
      }).at(-1);
    }
    expect(await inferFault(transform)).toBe(faulty);
  },
);

test("the Keccak explorer reads a student's steps by their names, and only those", async () => {
  const input = Array.from({ length: 25 }, (_, lane) => 3n ** BigInt(lane + 15));
  const ours = await runPermutation(load, input);
  const permute = async ({ design, files }) =>
    runPermutation(withMyRound(load, tools, design, files), input);
  expect((await permute(await blockOf("keccak-round"))).states).toEqual(ours.states);
  const unnamed = await permute(
    await blockOf("keccak-round", (text) => text.replaceAll("rho", "turned")),
  );
  expect([0, 1, 2, 3, 4, 5].map((stop) => showsStop(unnamed.recording, stop))).toEqual([
    true,
    true,
    false,
    true,
    true,
    true,
  ]);
  expect(unnamed.states.at(-1)).toEqual(ours.states.at(-1));
});

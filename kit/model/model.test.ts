import { createHash } from "node:crypto";
import { ml_kem512, ml_kem768, ml_kem1024 } from "@noble/post-quantum/ml-kem.js";
import { afterAll, describe, expect, test } from "vitest";
import { InputError } from "../../base/errors.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { blocksBackend } from "../drivers/blocks/backend.ts";
import { HASH_FUNCTIONS } from "./kernels.ts";
import { Model } from "./model.ts";
import { callsOf, noted, walk } from "./trace.ts";

const python = new Python(nodePlatform);
const load = modelLoader(nodePlatform);
afterAll(() => python.stop());

const seeded = (label, outputLength = 32) =>
  new Uint8Array(createHash("shake256", { outputLength }).update(label).digest());

describe.each([
  ["the model", 0],
  ["blocks with 1 butterfly", 1],
  ["blocks with 2 butterflies", 2],
  ["blocks with 4 butterflies", 4],
])("%s", (place, lanes) => {
  const makeModel = async () => new Model(python, lanes ? [await blocksBackend(load, lanes)] : []);

  test.each([
    ["ML-KEM-512", ml_kem512],
    ["ML-KEM-768", ml_kem768],
    ["ML-KEM-1024", ml_kem1024],
  ])("agrees with noble on %s", async (set, peer) => {
    const model = await makeModel();
    const d = seeded(`d${set}${place}`);
    const z = seeded(`z${set}${place}`);
    const m = seeded(`m${set}${place}`);
    const { publicKey, secretKey } = peer.keygen(Uint8Array.of(...d, ...z));
    expect(await model.run("keyGen", set, d, z)).toEqual([publicKey, secretKey]);
    const { sharedSecret, cipherText } = peer.encapsulate(publicKey, m);
    expect(await model.run("encaps", set, publicKey, m)).toEqual([sharedSecret, cipherText]);
    expect(await model.run("decaps", set, secretKey, cipherText)).toEqual(sharedSecret);
    cipherText[d[0]] ^= 1;
    expect(await model.run("decaps", set, secretKey, cipherText)).toEqual(
      peer.decapsulate(cipherText, secretKey),
    );
    expect(model.cycles > 0).toBe(lanes > 0);
  });
});

test.each(HASH_FUNCTIONS)("the sponge block agrees with OpenSSL on %s", async (hash) => {
  const model = new Model(python, [await blocksBackend(load)]);
  const options = hash.startsWith("SHAKE") ? { outputLength: 400 } : {};
  for (const size of [0, 8, 71, 72, 103, 104, 135, 136, 143, 144, 167, 168, 500]) {
    const message = seeded(hash, 500).slice(0, size);
    const digest = new Uint8Array(createHash(hash, options).update(message).digest());
    // On from the last call, back to the start, and from the middle.
    for (const [start, end] of [
      [0, 13],
      [13, digest.length],
      [0, 5],
      [21, 27],
    ]) {
      expect(await model.kernel("sponge", hash, message, start, end - start)).toEqual(
        digest.slice(start, end),
      );
    }
  }
});

test("ML-KEM runs with its NTT in another worker, and the trace says so", async () => {
  const other = new Python(nodePlatform);
  const elsewhere = {
    name: "another worker",
    kernels: {
      ntt: async (f) => ({ result: await new Model(other).kernel("ntt", f), cycles: null }),
    },
  };
  const d = seeded("d");
  const z = seeded("z");
  const { result, trace } = await new Model(python, [elsewhere]).trace(
    "keyGen",
    "ML-KEM-768",
    d,
    z,
  );
  other.stop();
  expect(result[0]).toEqual(ml_kem768.keygen(Uint8Array.of(...d, ...z)).publicKey);
  const remote = walk(trace).filter((event) => event.on === "another worker");
  expect(remote).toEqual(callsOf(trace, "ntt"));
  expect(remote.map((call) => call.arguments[0])).toEqual([
    ...noted(trace, "s"),
    ...noted(trace, "e"),
  ]);
});

test("the trace has each block's cycles, loading included", async () => {
  const model = new Model(python, [await blocksBackend(load)]);
  const { trace } = await model.trace("keyGen", "ML-KEM-512", seeded("d"), seeded("z"));
  expect(callsOf(trace, "ntt").map((call) => call.cycles)).toEqual(Array(4).fill(256 + 904 + 256));
  expect(callsOf(trace, "multiply_ntts").map((call) => call.cycles)).toEqual(Array(4).fill(136));
  expect(callsOf(trace, "add").map((call) => call.cycles)).toEqual(Array(4).fill(null));
});

test("a refused input and a broken backend each keep their own error", async () => {
  const bad = new Model(python).run(
    "encaps",
    "ML-KEM-512",
    new Uint8Array(800).fill(255),
    seeded("m"),
  );
  await expect(bad).rejects.toThrow(InputError);
  const unplugged = new RangeError("unplugged");
  const model = new Model(python, [
    { name: "board", kernels: { ntt: () => Promise.reject(unplugged) } },
  ]);
  await expect(model.kernel("ntt", [])).rejects.toBe(unplugged);
});

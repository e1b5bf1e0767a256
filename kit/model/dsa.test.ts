import { createHash } from "node:crypto";
import * as sha2 from "@noble/hashes/sha2.js";
import * as sha3 from "@noble/hashes/sha3.js";
import { ml_dsa44, ml_dsa65, ml_dsa87 } from "@noble/post-quantum/ml-dsa.js";
import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { blocksBackend } from "../drivers/blocks/backend.ts";
import { DSA_SIZES, NO_HEDGE, PRE_HASHES } from "./dsa.ts";
import { Model } from "./model.ts";
import { allCalls, noted } from "./trace.ts";

const python = new Python(nodePlatform);
const load = modelLoader(nodePlatform);
afterAll(() => python.stop());

const seeded = (label) => new Uint8Array(createHash("sha256").update(label).digest());
const message = seeded("message");
const context = seeded("context");

test.each([
  ["ML-DSA-44", 0, ml_dsa44],
  ["ML-DSA-44", 4, ml_dsa44],
  ["ML-DSA-65", 2, ml_dsa65],
  ["ML-DSA-87", 1, ml_dsa87],
])("%s on %i butterflies agrees with noble", async (set, lanes, peer) => {
  const model = new Model(python, lanes ? [await blocksBackend(load, lanes)] : []);
  const xi = seeded(set + lanes);
  const rnd = seeded("rnd");
  const { publicKey, secretKey } = peer.keygen(xi);
  expect(await model.run("dsaKeyGen", set, xi)).toEqual([publicKey, secretKey]);
  const { result, trace } = await model.outline(
    "dsaSign",
    set,
    secretKey,
    { message, context },
    rnd,
  );
  expect(result).toEqual(peer.sign(message, secretKey, { context, extraEntropy: rnd }));
  expect(DSA_SIZES[set]).toEqual({
    pk: publicKey.length,
    sk: secretKey.length,
    signature: result.length,
  });
  expect(new Set(allCalls(trace).map((call) => call.on))).toEqual(
    new Set([lanes ? "blocks" : "software"]),
  );
  expect(await model.run("dsaVerify", set, publicKey, { message, context }, result)).toBe(true);
  expect(await model.run("dsaVerify", set, publicKey, { message }, result)).toBe(false);
});

const PEER_HASHES = {
  "SHA2-256": sha2.sha256,
  "SHA2-384": sha2.sha384,
  "SHA2-512": sha2.sha512,
  "SHA2-512/256": sha2.sha512_256,
  "SHA3-256": sha3.sha3_256,
  "SHA3-384": sha3.sha3_384,
  "SHA3-512": sha3.sha3_512,
  SHAKE128: sha3.shake128_32,
  SHAKE256: sha3.shake256_64,
  "SHA2-224": sha2.sha224,
  "SHA2-512/224": sha2.sha512_224,
  "SHA3-224": sha3.sha3_224,
};

test("each pre-hash is signed behind its own identifier, and μ can be given instead", async () => {
  const model = new Model(python, [await blocksBackend(load, 4)]);
  const { publicKey, secretKey } = ml_dsa44.keygen(seeded("key"));
  for (const preHash of PRE_HASHES) {
    const hash = PEER_HASHES[preHash];
    const formatted = Uint8Array.of(1, context.length, ...context, ...hash.oid, ...hash(message));
    const signature = ml_dsa44.internal.sign(formatted, secretKey);
    const { result, trace } = await model.outline(
      "dsaVerify",
      "ML-DSA-44",
      publicKey,
      { message, context, preHash },
      signature,
    );
    expect(result, preHash).toBe(true);
    if (preHash !== "SHAKE256") continue;
    const sign = (signed) => model.run("dsaSign", "ML-DSA-44", secretKey, signed, NO_HEDGE);
    const expected = ml_dsa44.internal.sign(formatted, secretKey, { extraEntropy: false });
    expect([await sign({ mu: noted(trace, "mu") }), await sign({ formatted })]).toEqual([
      expected,
      expected,
    ]);
  }
});

test("a run can be stopped between calls, and Python goes on", async () => {
  let calls = 0;
  const model = new Model(python, [await blocksBackend(load)], () => {
    if (++calls === 20) throw new Error("stopped");
  });
  await expect(model.run("dsaKeyGen", "ML-DSA-44", message)).rejects.toThrow("stopped");
  expect(calls).toBe(20);
  expect((await model.run("dsaKeyGen", "ML-DSA-44", message))[0]).toEqual(
    ml_dsa44.keygen(message).publicKey,
  );
});

// Traced runs of the model, with its kernels on the blocks. The worked example comes from the build.
import { blocksBackend } from "../kit/blocks/backend.ts";
import type { Tracer } from "../kit/explorers/kem/exchange.ts";
import { Model } from "../kit/model/model.ts";
import { readJsonAsset } from "../wasm/platform.ts";
import { decode, encode } from "../wasm/python/wire.ts";
import { loadModel, platform, python } from "./services.ts";

/** Enough for an exchange and a few changes to it, at about 1 MB each. */
const MAX_KEPT = 12;
const kept = new Map<string, unknown>();

export const traceModel: Tracer = async (...call) => {
  const key = encode(call);
  let reply = kept.get(key);
  if (!reply) {
    const file = (await readJsonAsset<Record<string, string>>(platform, "examples/index.json"))[
      key
    ];
    reply = file
      ? decode(new TextDecoder().decode(await platform.readAsset(`examples/${file}`)))
      : await new Model(python, [await blocksBackend(loadModel)]).trace(...call);
  }
  kept.delete(key);
  kept.set(key, reply);
  for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(oldest);
  return reply as Awaited<ReturnType<typeof traceModel<(typeof call)[0]>>>;
};

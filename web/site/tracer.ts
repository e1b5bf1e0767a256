// Traced runs of the model, with its kernels on the blocks. The worked example comes from the build.
import { blocksBackend } from "../../kit/drivers/blocks/backend.ts";
import type { Backend, KernelName } from "../../kit/model/kernels.ts";
import { Model } from "../../kit/model/model.ts";
import type { Tracer } from "../../kit/traces/kem/exchange.ts";
import { encode } from "../../wasm/python/wire.ts";
import { recordedExample } from "./examples.ts";
import { loadModel, python } from "./services.ts";

/** Enough for an exchange and a few changes to it, at a few MB each. */
const MAX_KEPT = 12;
const kept = new Map<string, unknown>();
let queue: Promise<unknown> = Promise.resolve();

/** One run at a time, so that those which nobody wants by their turn cost nothing. */
function inTurn<T>(signal: AbortSignal, run: () => Promise<T>): Promise<T> {
  const result = queue.then(() => {
    signal.throwIfAborted();
    return run();
  });
  queue = result.catch(() => {});
  return result;
}

async function keptOr<Reply>(
  key: string,
  signal: AbortSignal,
  live: () => Promise<Reply>,
): Promise<Reply> {
  const reply = kept.get(key) ?? (await recordedExample(key)) ?? (await inTurn(signal, live));
  kept.delete(key);
  kept.set(key, reply);
  for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(oldest);
  return reply as Reply;
}

export function tracerFor(signal: AbortSignal): Tracer {
  return (...call) =>
    keptOr(encode(call), signal, async () =>
      new Model(python, [await blocksBackend(loadModel)]).trace(...call),
    );
}

/** For ML-DSA, whose runs are long: the traces are outlines, and the signal stops a run at once. */
export function outlinerFor(signal: AbortSignal, onCall: (kernel: KernelName) => void): Tracer {
  const beforeCall = (kernel: KernelName): void => {
    signal.throwIfAborted();
    onCall(kernel);
  };
  return (...call) =>
    keptOr(encode(call), signal, async () =>
      new Model(python, [await blocksBackend(loadModel)], beforeCall).outline(...call),
    );
}

/** As `tracerFor`, with some kernels on another backend, which is made afresh for each operation. */
export function tracerWith(backend: () => Promise<Backend>, signal: AbortSignal): Tracer {
  return (...call) =>
    inTurn(signal, async () =>
      new Model(python, [await blocksBackend(loadModel), await backend()]).trace(...call),
    );
}

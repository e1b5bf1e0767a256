// Traced runs of the model, with its kernels on the blocks. The worked example comes from the build.

import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { blocksBackend } from "../../kit/drivers/blocks/backend.ts";
import type { Backend, KernelName } from "../../kit/model/kernels.ts";
import { Model } from "../../kit/model/model.ts";
import type { Tracer } from "../../kit/traces/kem/exchange.ts";
import { encode } from "../../wasm/python/wire.ts";
import { recordedExample } from "./examples.ts";
import { loadModel, python } from "./services.ts";

/** Enough for an exchange and a few changes to it, at a few MB each. */
const kept = new LRUCache<string, object>({ max: 12 });
const liveRuns = new PQueue({ concurrency: 1 });

/**
 * One run at a time, so that those which nobody wants by their turn cost nothing. The queue is not
 * given the signal, since it would start the next run while Python was still busy with this one.
 */
function inTurn<T>(signal: AbortSignal, run: () => Promise<T>): Promise<T> {
  return liveRuns.add(() => {
    signal.throwIfAborted();
    return run();
  });
}

async function keptOr<Reply extends object>(
  key: string,
  signal: AbortSignal,
  live: () => Promise<Reply>,
): Promise<Reply> {
  const known = kept.get(key) ?? (await recordedExample<Reply>(key));
  const reply = known ?? (await inTurn(signal, live));
  kept.set(key, reply);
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

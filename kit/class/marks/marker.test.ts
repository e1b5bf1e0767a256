// A mark depends on the work, and not on the machine.
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { NotGraded } from "../../../base/errors.ts";
import { readLabFiles } from "../../../cli/disk/labs.ts";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { WorkedLab } from "../../lab/worked.ts";
import { Marker } from "./marker.ts";

/** Called just after each batch of calls is sent to the worker that holds the student's Python. */
let onRequest: ((worker) => void) | undefined;
const platform = {
  ...nodePlatform,
  startWorker(kind) {
    const worker = nodePlatform.startWorker(kind);
    const post = (message) => {
      worker.post(message);
      if (message.m === "request") onRequest?.(worker);
    };
    return { ...worker, post };
  },
};

const marker = new Marker(platform);
const { lab, solution } = new WorkedLab("ml-kem", readLabFiles("ml-kem"));
const job = { lab, files: solution, seed: "1" };
const failed = ({ checks }) => checks.filter(({ passed }) => !passed);

afterEach(() => {
  onRequest = undefined;
  vi.useRealTimers();
});
afterAll(() => marker.stop());

test("a right answer earns full marks though the clock jumps an hour in every call", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance", "Date"] });
  onRequest = vi.fn(() => vi.advanceTimersByTime(3_600_000));
  expect(failed(await marker.mark(job))).toEqual([]);
  expect(onRequest).toHaveBeenCalled();
});

test("a backstop gives no marks", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onRequest = () => queueMicrotask(() => vi.advanceTimersByTime(3_600_000));
  await expect(marker.mark(job)).rejects.toThrow(NotGraded);
});

test("a worker that dies gives no marks, and the next attempt has new workers", async () => {
  onRequest = (worker) => worker.kill();
  const error = await marker.mark(job).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NotGraded);
  expect(error.message).toContain(`“${lab.checks[0].name}” was not graded`);
  onRequest = undefined;
  expect(failed(await marker.mark(job))).toEqual([]);
});

import { z } from "zod";
import { COCOTB_ASSET, readTestRun, type TestRequest, type TestRun } from "../cocotb/protocol.ts";
import { testReport } from "../cocotb/report.ts";
import type { Platform } from "../platform.ts";
import { type Connection, connect } from "../workers.ts";
import { LIMITS } from "./limits.ts";
import type { SandboxService } from "./sandbox-service.ts";
import { encode } from "./wire.ts";

const failureSchema = z.object({
  kind: z.enum(["time", "memory", "exit", "missing", "error", "crash"]),
  detail: z.string().max(1000),
  file: z.string().max(300).optional(),
  line: z.int().positive().optional(),
});

const replySchema = z.object({
  /** A JSON list with one value for each call that returned. */
  returned: z.string().max(2 ** 24),
  failure: failureSchema.nullable(),
  output: z.string(),
});

export type SandboxFailure = z.infer<typeof failureSchema>;
export type SandboxReply = z.infer<typeof replySchema>;

/** Time for a batch's earlier calls, and for the soft limit to report the line. */
const GRACE_SECONDS = 1.5;

/** Fresh interpreters, without and with cocotb. One is restored in a tenth of the time that it took. */
const snapshots = new WeakMap<Platform, (Uint8Array | undefined)[]>();

class Overdue extends Error {}

/** One interpreter for one student's code. All that comes out of it is checked as data. */
export class Sandbox {
  readonly #started: Promise<void>;
  #connection: Connection<SandboxService>;
  #isEnded = false;

  /** Starts loading Python at once, so that it can be made before it is needed. */
  constructor(platform: Platform, { withCocotb = false } = {}) {
    this.#connection = connect<SandboxService>(platform.startWorker("sandbox"));
    this.#started = Promise.all([
      platform.fetchPyodide(),
      platform.readAsset("python/pqlab_sandbox.py"),
      withCocotb ? platform.readAsset(COCOTB_ASSET) : undefined,
    ]).then(async ([folder, runner, cocotb]) => {
      const [source, kind] = [new TextDecoder().decode(runner), Number(withCocotb)];
      const kept = snapshots.get(platform) ?? [];
      snapshots.set(platform, kept);
      const start = (snapshot?: Uint8Array) =>
        this.#connection.api.start(folder, source, cocotb, snapshot);
      const made = await start(kept[kind]).catch((error) => {
        if (this.#isEnded || !kept[kind]) throw error;
        // Snapshots are not among Pyodide's promises, so a failed one is followed by a whole start.
        this.#connection.end();
        this.#connection = connect<SandboxService>(platform.startWorker("sandbox"));
        return start();
      });
      kept[kind] = made ?? kept[kind];
    });
    this.#started.catch(() => this.end());
  }

  get ended(): boolean {
    return this.#connection.ended;
  }

  async seal(files: Record<string, string>): Promise<void> {
    await this.#started;
    await this.#connection.api.seal(files);
  }

  /** May return after only some of the calls. With no calls, it only loads the function. */
  async call(name: string, calls: unknown[][]): Promise<SandboxReply> {
    const seconds = (calls.length ? LIMITS.secondsPerCall : LIMITS.secondsToLoad) + GRACE_SECONDS;
    const timer = setTimeout(() => this.#connection.end(new Overdue()), 1000 * seconds);
    try {
      const text = await this.#connection.api.request(encode({ function: name, calls }));
      const reply = replySchema.parse(JSON.parse(text));
      // The code may still hold the memory that it took.
      if (reply.failure?.kind === "memory") this.end();
      return reply;
    } catch (error) {
      this.end();
      const kind = error instanceof Overdue ? "time" : "crash";
      return { returned: "[]", failure: { kind, detail: "" }, output: "" };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Needs `withCocotb`. After a run with a `failure`, the interpreter is not fit for another. */
  async runTests(
    request: TestRequest,
    seconds: number = LIMITS.secondsPerSimulation,
  ): Promise<TestRun> {
    const timer = setTimeout(() => this.#connection.end(new Overdue()), 1000 * seconds);
    try {
      return readTestRun(await this.#connection.api.runTests(request), testReport.parse);
    } catch (error) {
      this.end();
      const message =
        error instanceof Overdue
          ? `Time limit: the tests were stopped after ${seconds} seconds.`
          : "The test made Python exit or crash.";
      return {
        tests: [],
        failure: { message },
        notes: {},
        output: "",
        frames: { times: [], writes: [] },
      };
    } finally {
      clearTimeout(timer);
    }
  }

  end(): void {
    this.#isEnded = true;
    this.#connection.end();
  }
}

import { spawn } from "node:child_process";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createServer as createViteServer } from "vite";
import { areExamplesRecorded } from "./build/examples.ts";
import { buildAssets, buildSite, VITE } from "./build/site.ts";
import { DIST, ROOT } from "./setup/paths.mjs";
import { SetupError } from "./setup/steps.mjs";
import { chosenPort, serve } from "./static.ts";

function portOption(args: string[]): string | undefined {
  try {
    return parseArgs({ args, options: { port: { type: "string" } } }).values.port;
  } catch (error) {
    throw new SetupError((error as Error).message);
  }
}

/** In a process of its own, so that this one stays free to serve. */
function recordExamplesForNextTime(): void {
  const recording = spawn(process.execPath, [join(ROOT, "scripts", "tasks.ts"), "examples"], {
    stdio: "ignore",
  });
  if (recording.pid) setPriority(recording.pid, constants.priority.PRIORITY_LOW);
  process.on("exit", () => recording.kill());
}

export async function start(args: string[]): Promise<undefined> {
  const port = portOption(args);
  // A mistake is named before the build, which is long.
  chosenPort(port);
  await buildSite(DIST, { isHurried: true });
  console.log(`\npqlab is at ${await serve(DIST, port)}\nPress Ctrl+C to stop.`);
  if (!(await areExamplesRecorded())) recordExamplesForNextTime();
}

/** Reloads the page as its TypeScript changes. Restart it for RTL, Python or labs. */
export async function develop(): Promise<undefined> {
  await buildAssets({ isHurried: true });
  (await (await createViteServer(VITE)).listen()).printUrls();
}

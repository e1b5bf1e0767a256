// The entry point of the command and of every npm script. It runs on a bare Node 20, fetches what
// is missing, and hands the task to a Node that runs TypeScript and can deny a process the network.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { CACHE, IS_INSTALLED, NODE_FLAGS, ROOT } from "./setup/paths.mjs";
import { SetupError } from "./setup/steps.mjs";
import { installPackages, modernNode } from "./setup/tools.mjs";

const args = process.argv.slice(2);

async function launch() {
  if (!IS_INSTALLED) await installPackages();
  const node = await modernNode();
  // Without a cache, half of a short command goes to stripping types and compiling.
  const cache = IS_INSTALLED ? {} : { NODE_COMPILE_CACHE: join(ROOT, "build", "compile-cache") };
  const task = spawn(node, [...NODE_FLAGS, join(ROOT, "scripts", "tasks.ts"), ...args], {
    stdio: "inherit",
    env: { ...cache, ...process.env },
  });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => task.kill(signal));
  }
  task.on("exit", (status) => process.exit(status ?? 1));
}

/** It must answer where set-up would fail, so it comes before set-up. */
async function diagnose() {
  const { ok, json, text } = await (await import("./setup/doctor.mjs")).doctor();
  console.log(args.includes("--json") ? JSON.stringify(json) : text);
  process.exitCode = ok ? 0 : 1;
}

try {
  const isDoctor = args.filter((arg) => arg !== "--json").join(" ") === "pqlab doctor";
  await (isDoctor ? diagnose() : launch());
} catch (error) {
  const { message, path } = /** @type {NodeJS.ErrnoException} */ (error);
  if (!(error instanceof SetupError || path?.startsWith(CACHE))) throw error;
  console.error(`pqlab: ${message}\n\`pqlab doctor\` says what is missing, and how to get it.`);
  process.exit(1);
}

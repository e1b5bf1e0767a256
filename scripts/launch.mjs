// The entry point of every npm script. It runs on a bare Node 20, fetches what is missing, and
// hands the task to a Node that runs TypeScript and can deny a process the network.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./setup/paths.mjs";
import { SetupError } from "./setup/steps.mjs";
import { installPackages, modernNode } from "./setup/tools.mjs";

try {
  await installPackages();
  const node = await modernNode();
  const task = spawn(node, [join(ROOT, "scripts", "tasks.ts"), ...process.argv.slice(2)], {
    stdio: "inherit",
  });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => task.kill(signal));
  }
  task.on("exit", (status) => process.exit(status ?? 1));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(`pqlab: ${error.message}`);
  process.exit(1);
}

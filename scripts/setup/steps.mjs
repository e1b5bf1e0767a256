// Set-up steps that run once, survive interruption, and may be started by two processes at a time.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CACHE } from "./paths.mjs";

/** A failure whose message says all that the user needs. */
export class SetupError extends Error {}

/** @param {...(string | Uint8Array)} parts */
export function contentHash(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex").slice(0, 16);
}

/**
 * Progress goes to standard error, so that `--json` output stays clean.
 * @template T
 * @param {string} title
 * @param {() => Promise<T>} work
 */
export async function withProgress(title, work) {
  const started = Date.now();
  const elapsed = () => `${Math.round((Date.now() - started) / 1000)} s`;
  console.error(`… ${title}`);
  const reminder = setInterval(() => console.error(`… ${title} (${elapsed()})`), 20_000);
  try {
    const result = await work();
    console.error(`✓ ${title} (${elapsed()})`);
    return result;
  } finally {
    clearInterval(reminder);
  }
}

/**
 * Runs a program without a shell. Its output is returned, and shown only if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<string>}
 */
export function run(program, args, options = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        output += chunk;
      });
    }
    child.on("error", (error) => reject(new SetupError(`cannot run ${program}: ${error.message}`)));
    child.on("close", (status) => {
      if (status === 0) resolve(output);
      else reject(new SetupError(`${program} ${args[0]} failed\n${output.slice(-4000)}`));
    });
  });
}

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    const holder = Number(readFileSync(lock, "utf8"));
    // An empty lock is one whose holder is about to write its id, or died just then.
    if (!holder) return Date.now() - statSync(lock).mtimeMs > 5000;
    process.kill(holder, 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "ESRCH";
  }
}

/**
 * Calls `work` unless the file `stamp` says that it has already finished.
 * @param {string} stamp
 * @param {() => Promise<unknown>} work
 */
export async function once(stamp, work) {
  const lock = join(CACHE, "locks", contentHash(stamp));
  while (!existsSync(stamp)) {
    mkdirSync(dirname(lock), { recursive: true });
    try {
      writeFileSync(lock, String(process.pid), { flag: "wx" });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") throw error;
      if (isAbandoned(lock)) rmSync(lock, { force: true });
      await sleep(250);
      continue;
    }
    try {
      if (!existsSync(stamp)) await work();
      writeFileSync(stamp, "");
    } finally {
      rmSync(lock, { force: true });
    }
  }
}

/** @param {string} name */
export const isCached = (name) => existsSync(join(CACHE, name, ".complete"));

/**
 * The cache folder `name`, which `fill` makes the first time. Put a content hash in the name.
 * @param {string} name
 * @param {string} title
 * @param {(folder: string) => Promise<unknown>} fill
 */
export async function cachedFolder(name, title, fill) {
  const folder = join(CACHE, name);
  await once(join(folder, ".complete"), () => {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    return withProgress(title, () => fill(folder));
  });
  return folder;
}

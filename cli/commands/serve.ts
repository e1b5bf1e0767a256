import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../base/errors.ts";
import type { Context, Outcome } from "../context.ts";

export async function serveCommand(
  context: Context,
  folder: string | undefined,
  port: string | undefined,
): Promise<Outcome> {
  if (folder !== undefined && !existsSync(join(folder, "index.html"))) {
    throw new InputError(`${folder} is not a built site: it has no index.html`);
  }
  const served = resolve(folder ?? (await context.siteFolder()));
  const url = await context.serve(served, port);
  const text = `pqlab is at ${url}\nPress Ctrl+C to stop.`;
  return { ok: true, json: { url, folder: served }, text };
}

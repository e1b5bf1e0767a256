import { parseArgs } from "node:util";
import { createServer as createViteServer } from "vite";
import { buildAssets, buildSite, VITE } from "./build/site.ts";
import { SetupError } from "./setup/steps.mjs";
import { listen, siteHandler } from "./static.ts";

const DEFAULT_PORT = 4203;

function chosenPort(args: string[]): number | undefined {
  let text: string | undefined;
  try {
    text =
      parseArgs({ args, options: { port: { type: "string" } } }).values.port ?? process.env.PORT;
  } catch (error) {
    throw new SetupError((error as Error).message);
  }
  if (!text) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new SetupError(`${text} is not a port number`);
  return Number(text);
}

export async function start(args: string[]): Promise<undefined> {
  const port = chosenPort(args);
  await buildSite();
  const { url } = await listen(siteHandler(), port ?? DEFAULT_PORT).catch((error: Error) => {
    if (port !== undefined) throw new SetupError(`cannot use port ${port}: ${error.message}`);
    console.error(
      `Port ${DEFAULT_PORT} is taken. Work that a browser saved there will not show at another.`,
    );
    return listen(siteHandler());
  });
  console.log(`\npqlab is at ${url}\nPress Ctrl+C to stop.`);
}

/** Reloads the page as web/, kit/ and wasm/ change. Restart it for RTL, Python or labs. */
export async function develop(): Promise<undefined> {
  await buildAssets();
  (await (await createViteServer(VITE)).listen()).printUrls();
}

import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { InputError } from "../base/errors.ts";
import { DIST } from "./setup/paths.mjs";

const DEFAULT_PORT = 4203;

/** Plain static files, as any host would serve them: no special headers. */
export function siteHandler(folder = DIST): RequestListener {
  return sirv(folder, { dev: true, etag: true });
}

/** Listens on this machine only. Port 0 takes any that is free. */
export async function listen(
  handler: RequestListener,
  port = 0,
): Promise<{ server: Server; url: string }> {
  const server = createServer(handler).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

/** Undefined if the user has chosen none. */
export function chosenPort(text = process.env.PORT): number | undefined {
  if (!text) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > 65_535) {
    throw new InputError(`${text} is not a port number`);
  }
  return Number(text);
}

/** Gives the address. With no port chosen, it takes another if the usual one is busy. */
export async function serve(folder: string, portText?: string): Promise<string> {
  const port = chosenPort(portText);
  const handler = siteHandler(folder);
  const { url } = await listen(handler, port ?? DEFAULT_PORT).catch((error: Error) => {
    if (port !== undefined) throw new InputError(`cannot use port ${port}: ${error.message}`);
    console.error(
      `Port ${DEFAULT_PORT} is taken. Work that a browser saved there will not show at another.`,
    );
    return listen(handler);
  });
  return url;
}

import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { DIST } from "./setup/paths.mjs";

/** Plain static files, as any host would serve them: no special headers. */
export function siteHandler(): RequestListener {
  return sirv(DIST, { dev: true, etag: true });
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

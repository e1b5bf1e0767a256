// The browser's copy of one site, shared by its tabs and its service worker. Files are kept under
// their hashes, so builds share what did not change, and each build's list finds its own.
import { LIST, PAGE, type SiteList, STAMP } from "../../base/site-list.ts";

/** A request with this header names the build whose file it wants, or is `DIRECT`. */
export const BUILD_HEADER = "pqlab-build";
/** The service worker leaves such a request alone. */
export const DIRECT = "direct";

export class WrongFile extends Error {
  constructor(path: string) {
    super(`The site's ${path} has changed since this page was opened. Reload the page.`);
  }
}

async function isListed(list: SiteList, path: string, body: ArrayBuffer): Promise<boolean> {
  // Some hosts add to a page as they serve it.
  if (path === PAGE) return STAMP.exec(new TextDecoder().decode(body))?.[1] === list.build;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hash === list.files[path]?.hash;
}

/** Reads a whole response, and refuses it unless it is that build's file. */
export async function verified(list: SiteList, path: string, from: Response): Promise<Response> {
  const body = await from.arrayBuffer();
  if (!(await isListed(list, path, body))) throw new WrongFile(path);
  const type = from.headers.get("content-type") ?? "application/octet-stream";
  return new Response(body, {
    headers: { "content-type": type, "content-length": String(body.byteLength) },
  });
}

export class SiteCopy {
  readonly #folder: URL;
  /** Sites on one host share their storage, so each goes by its path. */
  readonly name: string;

  constructor(folder: URL) {
    this.#folder = folder;
    this.name = `pqlab:${folder.pathname}`;
  }

  #open = (part: "files" | "lists" | "state") => caches.open(`${this.name}:${part}`);
  #key = (name: string): string => new URL(`kept/${name}`, this.#folder).href;
  #fileKey = (list: SiteList, path: string): string => this.#key(`${list.files[path]?.hash}`);

  /** Undefined for an address outside the site's folder. */
  pathOf(address: string): string | undefined {
    const { origin, pathname } = new URL(address);
    if (origin !== this.#folder.origin || !pathname.startsWith(this.#folder.pathname)) return;
    return pathname.slice(this.#folder.pathname.length) || PAGE;
  }

  fromHost(path: string, signal?: AbortSignal): Promise<Response> {
    const headers = { [BUILD_HEADER]: DIRECT };
    return fetch(new URL(path, this.#folder), {
      cache: "no-cache",
      priority: "low",
      headers,
      signal,
    });
  }

  /** The build that the host served last comes first. */
  async lists(): Promise<SiteList[]> {
    const kept = await (await this.#open("lists")).matchAll();
    return Promise.all(kept.toReversed().map((response) => response.json()));
  }

  async keepList(list: SiteList): Promise<void> {
    await (await this.#open("lists")).put(this.#key(list.build), Response.json(list));
  }

  /** Undefined if it was not kept, and the host has moved on to another build. */
  async list(build: string): Promise<SiteList | undefined> {
    const kept = await (await this.#open("lists")).match(this.#key(build));
    if (kept) return kept.json();
    const list: SiteList = await (await this.fromHost(LIST)).json();
    await this.keepList(list);
    return list.build === build ? list : undefined;
  }

  async file(list: SiteList, path: string): Promise<Response | undefined> {
    return (await this.#open("files")).match(this.#fileKey(list, path));
  }

  async keepFile(list: SiteList, path: string, response: Response): Promise<void> {
    await (await this.#open("files")).put(this.#fileKey(list, path), response);
  }

  async keptPaths(list: SiteList): Promise<Set<string>> {
    const keys = new Set((await (await this.#open("files")).keys()).map(({ url }) => url));
    return new Set(Object.keys(list.files).filter((path) => keys.has(this.#fileKey(list, path))));
  }

  /** The build that opens when the host cannot be reached. */
  async fallback(): Promise<SiteList | undefined> {
    const build = await (await (await this.#open("state")).match(this.#key("fallback")))?.text();
    return (await this.lists()).find((list) => list.build === build);
  }

  async setFallback({ build }: SiteList): Promise<void> {
    await (await this.#open("state")).put(this.#key("fallback"), new Response(build));
  }

  async forgetAllBut(wanted: readonly SiteList[]): Promise<void> {
    const keys = new Set(
      wanted.flatMap((list) => [
        this.#key(list.build),
        ...Object.values(list.files).map(({ hash }) => this.#key(hash)),
      ]),
    );
    for (const cache of [await this.#open("lists"), await this.#open("files")]) {
      for (const key of await cache.keys()) if (!keys.has(key.url)) await cache.delete(key);
    }
  }
}

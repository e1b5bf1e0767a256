// Answers from the browser's copy of the site, and keeps what a visit fetches. It holds nothing of
// any one build, so it stays the same through updates.
//
// Workbox cannot do this job. Its precache maps each URL to one revision for every tab, and deletes
// the others when a new worker takes over. So either an open tab gets a newer build's files, or no
// reload takes an update until every tab is closed. It also fetches all of its list on install.
import { PAGE, type SiteList, STAMP } from "../../base/site-list.ts";
import { BUILD_HEADER, DIRECT, SiteCopy, verified, WrongFile } from "./copy.ts";

// TypeScript's types for workers cannot be loaded beside those for pages.
interface FetchEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
  oninstall(): void;
  onactivate(event: Pick<FetchEvent, "waitUntil">): void;
  onmessage(event: Pick<FetchEvent, "waitUntil">): void;
  onfetch(event: FetchEvent): void;
};

const SECONDS_FOR_HOST = 4;
const copy = new SiteCopy(new URL(self.registration.scope));
/** Storage that is full or forbidden must not break a site that is online. */
const nothing = (): undefined => undefined;

/** The host's page if it answers in time, so that a reload takes an update. */
async function openPage(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, SECONDS_FOR_HOST * 1000));
  const response = await Promise.race([fresh.catch(nothing), late]);
  if (!response || response.status >= 500) {
    const list = await copy.fallback().catch(nothing);
    return (list && (await copy.file(list, PAGE))) ?? fresh;
  }
  const [, build] = STAMP.exec(await response.clone().text()) ?? [];
  // Keeping a list again puts it first, which matters when a host goes back to an older build.
  if (build) {
    await copy
      .list(build)
      .then((list) => list && copy.keepList(list))
      .catch(nothing);
  }
  return response;
}

/** For files whose names outlast their content: a tab gets its own build's, or an error. */
async function ofBuild(event: FetchEvent, path: string, build: string): Promise<Response> {
  const list = await copy.list(build).catch(nothing);
  if (!list?.files[path]) return fetch(event.request);
  const kept = await copy.file(list, path).catch(nothing);
  if (kept) return kept;
  const response = await fetch(event.request);
  if (!response.ok) return response;
  try {
    const own = await verified(list, path, response);
    event.waitUntil(copy.keepFile(list, path, own.clone()).catch(nothing));
    return own;
  } catch (error) {
    if (!(error instanceof WrongFile)) throw error;
    return new Response(error.message, { status: 409 });
  }
}

/** For files named after their content or version. These stream, so that progress bars move. */
async function ofAnyBuild(event: FetchEvent, path: string): Promise<Response> {
  const all: SiteList[] = await copy.lists().catch(() => []);
  const list = all.find(({ files }) => Object.hasOwn(files, path));
  const kept = list && (await copy.file(list, path).catch(nothing));
  if (kept) return kept;
  const response = await fetch(event.request);
  if (list && response.ok) {
    const keeping = verified(list, path, response.clone());
    event.waitUntil(keeping.then((own) => copy.keepFile(list, path, own)).catch(nothing));
  }
  return response;
}

self.oninstall = () => self.skipWaiting();
self.onactivate = (event) => event.waitUntil(self.clients.claim());
// A tab opened by a forced reload has no service worker until it asks.
self.onmessage = (event) => event.waitUntil(self.clients.claim());
self.onfetch = (event) => {
  const { url, method, mode, headers, cache } = event.request;
  const path = copy.pathOf(url);
  const build = headers.get(BUILD_HEADER);
  if (!path || method !== "GET" || build === DIRECT || cache === "no-store") return;
  if (path === PAGE) {
    if (mode === "navigate") event.respondWith(openPage(event.request));
  } else if (mode !== "navigate") {
    event.respondWith(build ? ofBuild(event, path, build) : ofAnyBuild(event, path));
  }
};

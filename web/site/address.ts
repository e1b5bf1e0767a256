// The part of the address after the #: a path, and the page's state as query parameters.
import { Store } from "./store.ts";

export type Parameters = Readonly<Record<string, string>>;
export type Changes = Readonly<Record<string, string | number | undefined>>;

interface Address {
  path: string;
  parameters: Parameters;
}

/** Browsers limit how often the address may change, and scrubbing would pass that limit. */
const WRITE_DELAY_MILLISECONDS = 150;

export function parseAddress(hash: string): Address {
  const [path = "", ...query] = hash.replace(/^#/, "").split("?");
  return {
    path: `/${path.split("/").filter(Boolean).join("/")}`.toLowerCase(),
    parameters: Object.fromEntries(new URLSearchParams(query.join("?"))),
  };
}

const read = (): Address => parseAddress(location.hash);

export function withoutBlanks(changes: Changes): Parameters {
  const entries = Object.entries(changes).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

export function linkTo(path: string, parameters: Changes = {}): string {
  const query = new URLSearchParams(withoutBlanks(parameters)).toString();
  return `#${path}${query && `?${query}`}`;
}

export const address = new Store(read());
let pendingWrite: number | undefined;

function write(): void {
  if (pendingWrite === undefined) return;
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
  const { path, parameters } = address.get();
  if (read().path === path) history.replaceState(null, "", linkTo(path, parameters));
}

/** `undefined` removes a parameter. */
export function changeParameters(changes: Changes): void {
  const { path, parameters } = address.get();
  address.set({ path, parameters: withoutBlanks({ ...parameters, ...changes }) });
  clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(write, WRITE_DELAY_MILLISECONDS);
}

// Before a link is followed, so that Back returns to the latest state.
window.addEventListener("click", write, { capture: true });
for (const event of ["popstate", "hashchange"]) {
  window.addEventListener(event, () => {
    clearTimeout(pendingWrite);
    pendingWrite = undefined;
    address.set(read());
  });
}

import { storageName } from "./services.ts";
import { Store } from "./store.ts";

/** A setting of this site in this browser, which other tabs follow. Blank means unset. */
export function remembered(name: string): Store<string> {
  const key = storageName(name);
  const stored = (): string => {
    try {
      return localStorage.getItem(key) ?? "";
    } catch {
      return "";
    }
  };
  const store = new Store(stored());
  store.subscribe(() => {
    try {
      if (store.get()) localStorage.setItem(key, store.get());
      else localStorage.removeItem(key);
    } catch {
      // Storage is forbidden or full, so it lasts for this visit only.
    }
  });
  window.addEventListener("storage", (event) => {
    if (event.key === key) store.set(stored());
  });
  return store;
}

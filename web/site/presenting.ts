// Large type for a lecture hall. The whole page is enlarged, so pictures keep their proportions.
import { Store } from "./store.ts";

/** The smallest labels have 13 pixels, and need 20. */
const ENLARGEMENT = 1.55;
/** Of this tab, so that the lecturer's own screen stays as it is. */
const KEY = "pqlab:presenting";

export const presenting = new Store(false);
export const pageScale = (): number => (presenting.get() ? ENLARGEMENT : 1);

export function present(isOn: boolean): void {
  presenting.set(isOn);
  document.documentElement.toggleAttribute("data-presenting", isOn);
  document.documentElement.style.setProperty("--scale", String(pageScale()));
  try {
    sessionStorage.setItem(KEY, isOn ? "on" : "");
  } catch {
    // It then lasts until a reload.
  }
}

/** Where the pointer is in the element that handles it, in that element's own pixels. */
export function pointIn(event: { clientX: number; clientY: number; currentTarget: Element }) {
  const { left, top } = event.currentTarget.getBoundingClientRect();
  return { x: (event.clientX - left) / pageScale(), y: (event.clientY - top) / pageScale() };
}

try {
  present(Boolean(sessionStorage.getItem(KEY)));
} catch {
  present(false);
}

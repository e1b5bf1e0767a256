import { Store } from "./store.ts";

export type Theme = "light" | "dark";

const KEY = "pqlab:theme";
const system = matchMedia("(prefers-color-scheme: dark)");

function preferred(): Theme {
  try {
    const chosen = localStorage.getItem(KEY);
    if (chosen === "light" || chosen === "dark") return chosen;
  } catch {
    // Storage is forbidden, so only the system has a say.
  }
  return system.matches ? "dark" : "light";
}

export const theme = new Store<Theme>(preferred());

function apply(next: Theme): void {
  document.documentElement.dataset.theme = next;
  theme.set(next);
}

export function chooseTheme(next: Theme): void {
  apply(next);
  try {
    localStorage.setItem(KEY, next);
  } catch {
    // The choice then lasts for this visit only.
  }
}

apply(theme.get());
system.addEventListener("change", () => apply(preferred()));

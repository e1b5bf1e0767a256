import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The headless shell comes first: it draws no window around each page, which saves much time. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

export const NO_CHROMIUM = "Chromium was not found: install it, or set PQLAB_CHROMIUM to its path";

export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.PQLAB_CHROMIUM || onPath.find((path) => existsSync(path));
}

export function launchOptions() {
  return {
    executablePath: findChromium(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  };
}

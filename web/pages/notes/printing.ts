import { delay } from "es-toolkit";
import { useEffect } from "react";
import { flushSync } from "react-dom";
import { Store } from "../../site/store.ts";
import { type Theme, theme } from "../../site/theme.ts";

/** While true, figures load without waiting to be scrolled to. */
export const preparingToPrint = new Store(false);

/** The text's width on A4 or Letter, in CSS pixels. */
const PAPER_WIDTH = 660;
const POLL_MILLISECONDS = 100;
const PATIENCE_MILLISECONDS = 60_000;

const isLoading = (): boolean =>
  Boolean(document.querySelector(".figure-box:not(:has(.transport, [role=alert]))"));

export async function printWithFigures(): Promise<void> {
  preparingToPrint.set(true);
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  do await delay(POLL_MILLISECONDS);
  while (preparingToPrint.get() && isLoading() && performance.now() < deadline);
  // The reader may have left the page.
  if (!preparingToPrint.get()) return;
  preparingToPrint.set(false);
  window.print();
}

function showTheme(next: Theme): void {
  document.documentElement.dataset.theme = next;
  flushSync(() => theme.set(next));
}

/** Pictures are drawn for the screen's colours and width, and a print style redraws neither. */
export function usePrintedPictures(): void {
  useEffect(() => {
    let onScreen: Theme | undefined;
    function before(): void {
      onScreen ??= theme.get();
      showTheme("light");
      for (const box of document.querySelectorAll<HTMLElement>(".figure-box")) {
        const width = box.offsetWidth;
        box.style.setProperty("--screen-width", `${width}px`);
        const height = box.querySelector<HTMLElement>(".figure-stage")?.offsetHeight ?? 0;
        box.style.setProperty("--screen-height", `${height}px`);
        box.style.setProperty("--paper-zoom", String(Math.min(1, PAPER_WIDTH / width)));
      }
    }
    function after(): void {
      if (onScreen) showTheme(onScreen);
      onScreen = undefined;
    }
    const listening = new AbortController();
    window.addEventListener("beforeprint", before, listening);
    window.addEventListener("afterprint", after, listening);
    return () => {
      listening.abort();
      preparingToPrint.set(false);
    };
  }, []);
}

import type { ComponentProps } from "react";

/** A named region that the keyboard can enter and scroll. */
export function Scrollable(props: ComponentProps<"section"> & { "aria-label": string }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: not every browser lets scrollers take focus
  return <section tabIndex={0} {...props} />;
}

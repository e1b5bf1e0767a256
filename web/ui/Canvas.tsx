import { useLayoutEffect, useRef } from "react";
import { pageScale, presenting } from "../site/presenting.ts";
import { useStore } from "../site/store.ts";
import { theme } from "../site/theme.ts";
import type { Size } from "./Fill.tsx";

/** A colour of the theme by its name: `colour("public")`. */
export type Palette = (name: string) => string;
export type Draw = (context: CanvasRenderingContext2D, colour: Palette) => void;

/** For the many small cells of a picture. It draws on every render, in CSS pixels. */
export function Canvas({ size, draw }: { size: Size; draw: Draw }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useStore(theme);
  useStore(presenting);
  const scale = window.devicePixelRatio * pageScale();
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const style = getComputedStyle(document.documentElement);
    const colours: Record<string, string> = {};
    context.reset();
    context.scale(scale, scale);
    draw(context, (name) => (colours[name] ??= style.getPropertyValue(`--${name}`)));
  });
  return (
    <canvas
      ref={canvas}
      width={Math.round(size.width * scale)}
      height={Math.round(size.height * scale)}
    />
  );
}

// Dots that glide to their places. They are on a canvas, because 256 transitions are too slow.
import { useEffect, useRef, useState } from "react";
import { crossPath } from "../../ui/Axes.tsx";
import { Canvas, type Draw } from "../../ui/Canvas.tsx";
import type { Size } from "../../ui/Fill.tsx";

export interface Dot {
  value: number;
  tone: string;
  shape: "filled" | "hollow" | "cross";
}

type Place = readonly [number, number];

const GLIDE_MILLISECONDS = 220;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

function useGlide(target: readonly Place[]): readonly Place[] {
  const [shown, setShown] = useState(target);
  const latest = useRef(shown);
  const key = JSON.stringify(target);
  useEffect(() => {
    const from = latest.current;
    const to = JSON.parse(key) as Place[];
    const started = performance.now();
    let frame = requestAnimationFrame(function glide() {
      const part = prefersStillness.matches
        ? 1
        : Math.min(1, (performance.now() - started) / GLIDE_MILLISECONDS);
      const left = (1 - part) ** 2;
      latest.current = to.map(([x, y], at) => {
        const [fromX, fromY] = from[at] ?? [x, y];
        return [x + left * (fromX - x), y + left * (fromY - y)];
      });
      setShown(latest.current);
      if (part < 1) frame = requestAnimationFrame(glide);
    });
    return () => cancelAnimationFrame(frame);
  }, [key]);
  return shown;
}

interface Props {
  size: Size;
  dots: readonly Dot[];
  places: readonly Place[];
  radius: number;
  ringed?: number;
}

export function Dots({ size, dots, places, radius, ringed }: Props) {
  const shown = useGlide(places);
  const draw: Draw = (context, colour) => {
    const circle = (r: number, [x, y]: Place): Path2D => {
      const path = new Path2D();
      path.arc(x, y, r, 0, 2 * Math.PI);
      return path;
    };
    for (const [at, { tone, shape }] of dots.entries()) {
      const place = shown[at];
      if (!place) continue;
      context.fillStyle = context.strokeStyle = colour(tone);
      context.lineWidth = shape === "cross" || dots.length === 1 ? 2.5 : 1;
      if (shape === "filled") context.fill(circle(radius + 0.5, place));
      else
        context.stroke(
          shape === "cross" ? new Path2D(crossPath(...place, radius + 1.5)) : circle(radius, place),
        );
    }
    const ring = shown[ringed ?? -1];
    context.strokeStyle = colour("ink");
    context.lineWidth = 2;
    if (ring) context.stroke(circle(7, ring));
  };
  return <Canvas size={size} draw={draw} />;
}

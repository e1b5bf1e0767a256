// One lattice in the plane, two bases for it, and finding a nearby point by rounding.
import { range } from "es-toolkit";
export type Vector = readonly [number, number];
export type Basis = readonly [Vector, Vector];

const combine = ([[ax, ay], [bx, by]]: Basis, [i, j]: Vector): Vector => [
  i * ax + j * bx,
  i * ay + j * by,
];

const SHORT: Basis = [
  [10, 2],
  [-2, 9],
];

/** The skewed vectors are whole steps of the short ones, and the other way round. */
export const BASES = {
  short: SHORT,
  skewed: [combine(SHORT, [2, 1]), combine(SHORT, [3, 2])],
} satisfies Record<string, Basis>;

export interface Rounding {
  /** How many of each basis vector reach the point exactly. */
  exact: Vector;
  whole: Vector;
  lands: Vector;
}

/** Babai's rounding. */
export function roundTo(basis: Basis, [x, y]: Vector): Rounding {
  const [[ax, ay], [bx, by]] = basis;
  const determinant = ax * by - ay * bx;
  const exact: Vector = [(x * by - y * bx) / determinant, (y * ax - x * ay) / determinant];
  // Adding zero turns -0 into 0.
  const whole: Vector = [Math.round(exact[0]) + 0, Math.round(exact[1]) + 0];
  return { exact, whole, lands: combine(basis, whole) };
}

export const distance = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The lattice points up to `steps` short steps from the one that `centre` rounds to. */
export function pointsAround(centre: Vector, steps: number): Vector[] {
  const [i, j] = roundTo(SHORT, centre).whole;
  const offsets = range(-steps, steps + 1);
  return offsets.flatMap((di) => offsets.map((dj) => combine(SHORT, [i + di, j + dj])));
}

export function nearest(point: Vector): Vector {
  return pointsAround(point, 2).reduce((best, next) =>
    distance(next, point) < distance(best, point) ? next : best,
  );
}

/** The corners of the region that rounds to a lattice point. */
export function cellAround(basis: Basis, [i, j]: Vector): Vector[] {
  const corners: Vector[] = [
    [-0.5, -0.5],
    [0.5, -0.5],
    [0.5, 0.5],
    [-0.5, 0.5],
  ];
  return corners.map(([di, dj]) => combine(basis, [i + di, j + dj]));
}

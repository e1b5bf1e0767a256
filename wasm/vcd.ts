// Value Change Dump files (IEEE 1364, clause 18), for GTKWave, Surfer or Vivado's viewer.
import type { Level, Recording, Track } from "./recording.ts";

/** Nominal: the simulation counts cycles, and the file needs a time. */
const PERIOD_NANOSECONDS = 10;

/** Printable ASCII, in base 94. */
function identifier(index: number): string {
  const digit = String.fromCharCode(33 + (index % 94));
  return index < 94 ? digit : identifier(Math.floor(index / 94) - 1) + digit;
}

function change(width: number, value: Level, id: string): string {
  return width === 1 ? `${value}${id}` : `b${value.toString(2)} ${id}`;
}

/** Viewers take square brackets for a range of bits. */
const plain = (name: string): string => name.replace(/\[(\d+)\]/g, "($1)");

function declare(scope: string, members: [path: string[], Track, id: string][]): string[] {
  const byChild = Map.groupBy(members, ([path]) => (path.length > 1 ? path[0] : undefined));
  const variables = (byChild.get(undefined) ?? []).map(([[name = ""], { width }, id]) => {
    return `$var wire ${width} ${id} ${plain(name)}${width > 1 ? ` [${width - 1}:0]` : ""} $end`;
  });
  const children = [...byChild].flatMap(([child, inside]) =>
    child
      ? declare(
          child,
          inside.map(([path, ...rest]) => [path.slice(1), ...rest]),
        )
      : [],
  );
  return [`$scope module ${plain(scope)} $end`, ...variables, ...children, "$upscope $end"];
}

export function toVcd(recording: Recording, top: string): string {
  const clock: Track = { name: "clk_i", width: 1, cycles: [], values: [] };
  const tracks = [clock, ...recording.tracks];
  const changes = Array.from({ length: recording.lastCycle + 1 }, (): string[] => []);
  for (const [index, { width, cycles, values }] of tracks.entries()) {
    for (const [at, cycle] of cycles.entries()) {
      changes[cycle]?.push(change(width, values[at] ?? 0, identifier(index)));
    }
  }
  return [
    "$comment Simulated by pqlab. The 100 MHz clock is nominal. $end",
    "$timescale 1ns $end",
    ...declare(
      top,
      tracks.map((track, index) => [track.name.split("."), track, identifier(index)]),
    ),
    "$enddefinitions $end",
    ...changes.flatMap((lines, cycle) => [
      `#${cycle * PERIOD_NANOSECONDS}`,
      change(1, 1, identifier(0)),
      ...lines,
      `#${(cycle + 0.5) * PERIOD_NANOSECONDS}`,
      change(1, 0, identifier(0)),
    ]),
    `#${changes.length * PERIOD_NANOSECONDS}\n`,
  ].join("\n");
}

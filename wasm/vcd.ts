// Value Change Dump files (IEEE 1364, clause 18), for GTKWave, Surfer or Vivado's viewer.
import type { Level, Recording, Track } from "./recording.ts";

/** Nominal: the simulation counts cycles, and the file needs a time. */
const PERIOD_NANOSECONDS = 10;
/** In a longer run the clock is left out: its edges would be nearly all of the file. */
const MAX_CLOCKED_CYCLES = 100_000;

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
  const lines = new Map<number, string[]>();
  const at = (cycle: number, line: string): void => {
    const time = cycle * PERIOD_NANOSECONDS;
    (lines.get(time) ?? lines.set(time, []).get(time))?.push(line);
  };
  const { tracks, lastCycle } = recording;
  for (const [index, { width, cycles, values }] of tracks.entries()) {
    for (const [n, cycle] of cycles.entries())
      at(cycle, change(width, values[n] ?? 0, identifier(index)));
  }
  if (lastCycle <= MAX_CLOCKED_CYCLES) {
    const id = identifier(tracks.length);
    tracks.push({ name: "clk_i", width: 1, cycles: [], values: [] });
    for (let edge = 0; edge <= 2 * lastCycle + 1; edge++)
      at(edge / 2, change(1, 1 - (edge % 2), id));
  }
  return [
    "$comment Simulated by pqlab. The 100 MHz clock is nominal. $end",
    "$timescale 1ns $end",
    ...declare(
      top,
      tracks.map((track, index) => [track.name.split("."), track, identifier(index)]),
    ),
    "$enddefinitions $end",
    ...[...lines]
      .sort(([a], [b]) => a - b)
      .map(([time, changes]) => `#${time}\n${changes.join("\n")}`),
    `#${(lastCycle + 1) * PERIOD_NANOSECONDS}\n`,
  ].join("\n");
}

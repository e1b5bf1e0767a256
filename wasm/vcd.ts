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

/** `timeOf` turns a track's cycle into `unit`s, and `end` is the last time. */
export function writeVcd(
  tracks: readonly Track[],
  top: string,
  {
    comment,
    unit,
    timeOf,
    end,
  }: { comment: string; unit: string; timeOf(cycle: number): number; end: number },
): string {
  const lines = new Map<number, string[]>();
  for (const [index, { width, cycles, values }] of tracks.entries()) {
    for (const [n, time] of cycles.map(timeOf).entries()) {
      (lines.get(time) ?? lines.set(time, []).get(time))?.push(
        change(width, values[n] ?? 0, identifier(index)),
      );
    }
  }
  return [
    `$comment ${comment} $end`,
    `$timescale ${unit} $end`,
    ...declare(
      top,
      tracks.map((track, index) => [track.name.split("."), track, identifier(index)]),
    ),
    "$enddefinitions $end",
    ...[...lines]
      .sort(([a], [b]) => a - b)
      .map(([time, changes]) => `#${time}\n${changes.join("\n")}`),
    `#${end}\n`,
  ].join("\n");
}

export function toVcd({ tracks, lastCycle }: Recording, top: string): string {
  const hasClock = lastCycle <= MAX_CLOCKED_CYCLES;
  const edges = Array.from({ length: hasClock ? 2 * lastCycle + 2 : 0 }, (_, edge) => edge);
  const clock = {
    name: "clk_i",
    width: 1,
    cycles: edges.map((edge) => edge / 2),
    values: edges.map((edge) => 1 - (edge % 2)),
  };
  return writeVcd(hasClock ? [...tracks, clock] : tracks, top, {
    comment: "Simulated by pqlab. The 100 MHz clock is nominal.",
    unit: "1ns",
    timeOf: (cycle) => cycle * PERIOD_NANOSECONDS,
    end: (lastCycle + 1) * PERIOD_NANOSECONDS,
  });
}

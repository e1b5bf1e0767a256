// Tries every single fault: each bit of each register, flipped once, in each cycle.
import { breathe } from "../../../base/breathe.ts";
import type { Rig, Script } from "./rig.ts";
import type { Tap } from "./taps.ts";

export interface Fault {
  register: string;
  bit: number;
  cycle: number;
}

export interface Sweep {
  tried: number;
  /** The faults that did harm, the earliest first, and the cycle in which each did. */
  harmful: (Fault & { seen: number })[];
}

export interface SweepPlan {
  script: Script;
  /** The cycles to put faults in. */
  cycles: number[];
  /** Harm is done in a cycle in which all of these outputs are high. */
  alarm: string[];
}

const bitsOf = ({ mask }: Tap): number[] =>
  [...mask.toString(2)].reverse().flatMap((digit, bit) => (digit === "1" ? [bit] : []));

/** It starts from the state that the rig is in. */
export async function sweep(
  rig: Rig,
  registers: readonly Tap[],
  { script, cycles, alarm }: SweepPlan,
  signal?: AbortSignal,
): Promise<Sweep> {
  const { simulator } = rig;
  const outputs = alarm.map((name) => simulator.signal(name));
  const found: Sweep = { tried: 0, harmful: [] };
  for (let cycle = 0; cycle <= Math.max(...cycles); cycle++) {
    const sound = simulator.snapshot();
    for (const tap of cycles.includes(cycle) ? registers : []) {
      for (const bit of bitsOf(tap)) {
        const look = (seen: number): boolean => {
          const isHarmed = outputs.every((output) => output.get());
          if (isHarmed) found.harmful.push({ register: tap.name, bit, cycle, seen });
          return isHarmed;
        };
        rig.flip(tap, bit);
        rig.play(script, look, cycle);
        simulator.restore(sound);
        found.tried++;
        await breathe(signal);
      }
    }
    rig.play({ ...script, cycles: cycle + 1 }, undefined, cycle);
  }
  return found;
}

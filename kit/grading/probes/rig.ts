// Plays scripts of inputs into a simulator, outside Python, and counts the cycles that they take.
import type { Simulator } from "../../../wasm/simulator.ts";
import { type Tap, weight } from "./taps.ts";

/** In each cycle an input takes its next value, or keeps its last. */
export interface Script {
  inputs: Record<string, number[]>;
  cycles: number;
}

export type Columns = Record<string, number[]>;

export class Rig {
  readonly simulator: Simulator;
  cycles = 0;

  constructor(simulator: Simulator) {
    this.simulator = simulator;
  }

  /** `look` is called in each cycle, before the clock rises. It ends the run by returning true. */
  play({ inputs, cycles }: Script, look?: (cycle: number) => unknown, first = 0): void {
    const ports = Object.entries(inputs).map(
      ([name, values]) => [this.simulator.signal(name), values] as const,
    );
    for (let cycle = first; cycle < cycles; cycle++) {
      for (const [port, values] of ports) {
        const value = values[cycle];
        if (value !== undefined) port.set(BigInt.asUintN(port.width, BigInt(value)));
      }
      const isOver = look?.(cycle) === true;
      this.simulator.step();
      this.cycles++;
      if (isOver) return;
    }
  }

  /** The outputs in each cycle, unsigned. */
  record(script: Script, outputs: string[], look?: (cycle: number) => unknown): Columns {
    const columns = outputs.map((name): [string, number[]] => [name, []]);
    this.play(script, (cycle) => {
      const isOver = look?.(cycle);
      for (const [name, values] of columns) values.push(this.simulator.signal(name).get());
      return isOver;
    });
    return Object.fromEntries(columns);
  }

  /** Gives a function that says, for each tap, how many bits have changed since it last did. */
  watch(taps: readonly Tap[]): () => number[] {
    const watched = taps.map(({ signal, element, mask }) => {
      const handle = this.simulator.signal(signal);
      return { handle, element, mask, last: handle.getBig(element) };
    });
    return () =>
      watched.map((each) => {
        const before = each.last;
        const now = each.handle.getBig(each.element);
        each.last = now;
        return before === now ? 0 : weight((before ^ now) & each.mask);
      });
  }

  read(taps: readonly Tap[]): number[] {
    return taps.map(({ signal, element }) => Number(this.simulator.signal(signal).getBig(element)));
  }

  flip({ signal, element }: Pick<Tap, "signal" | "element">, bit: number): void {
    const handle = this.simulator.signal(signal);
    handle.set(handle.getBig(element) ^ (1n << BigInt(bit)), element);
  }
}

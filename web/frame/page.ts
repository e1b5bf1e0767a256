// An explorer's state, all of which lives in the address.
import { type ReactNode, use, useMemo, useRef } from "react";
import { InputError } from "../../base/errors.ts";
import { address, type Changes, changeParameters, type Parameters } from "../site/address.ts";
import { useStore } from "../site/store.ts";
import type { FieldState } from "../ui/Field.tsx";
import { clamp } from "../ui/format.ts";
import { Embedded } from "./embedding.ts";

export interface Question {
  ask: string;
  options: readonly string[];
  /** The index of the right option. */
  answer: number;
  because: string;
}

export interface Scene<Control extends string = string> {
  title: string;
  notice: ReactNode;
  question: Question;
  controls: readonly Control[];
  /** The worked example: what parameters are when the address does not set them. */
  opens: Parameters;
}

export type Scenes<Control extends string> = readonly [Scene<Control>, ...Scene<Control>[]];

export interface Page<S extends Scene = Scene> {
  scenes: readonly S[];
  scene: S;
  index: number;
  goTo(index: number): void;
  /** Whether the scene's question has been answered, so that the picture may give it away. */
  hasGuessed: boolean;
  text(name: string): string | undefined;
  /** A whole number, clamped. "end" is the highest. */
  integer(name: string, low: number, high: number): number;
  /** The first option stands in for anything unknown. */
  oneOf<Option extends string | number>(
    name: string,
    options: readonly [Option, ...Option[]],
  ): Option;
  set(changes: Changes): void;
  /**
   * Why each refused parameter was refused. The page's fields fill it in as they are read, and the
   * frame shows no result unless it is empty.
   */
  refusals: Map<string, string>;
}

const ALWAYS_KEPT = /^(guess\d+|wave|tour)$/;

/** A new scene opens on its example. `kept` names the student's own inputs, which stay. */
export function usePage<S extends Scene>(
  scenes: readonly [S, ...S[]],
  kept: readonly string[],
): Page<S> {
  const own = { parameters: useStore(address).parameters, set: changeParameters };
  const { parameters, set } = use(Embedded) ?? own;
  const index = clamp(Math.trunc(Number(parameters.scene)) || 1, 1, scenes.length) - 1;
  const scene = scenes[index] ?? scenes[0];
  const text = (name: string): string | undefined => parameters[name] ?? scene.opens[name];
  return {
    scenes,
    scene,
    index,
    text,
    hasGuessed: `guess${index + 1}` in parameters,
    set,
    refusals: new Map(),
    goTo(next) {
      if (next === index || !scenes[next]) return;
      const dropped = Object.keys(parameters).filter(
        (name) => !kept.includes(name) && !ALWAYS_KEPT.test(name),
      );
      set({
        ...Object.fromEntries(dropped.map((name) => [name, undefined])),
        scene: next + 1,
      });
    },
    integer: (name, low, high) =>
      text(name) === "end" ? high : clamp(Math.trunc(Number(text(name))) || 0, low, high),
    oneOf: (name, options) => options.find((option) => String(option) === text(name)) ?? options[0],
  };
}

/**
 * A parameter that the student types. Text that makes no sense is one of the page's refusals, unless
 * the page has no use for it at present. The value is then only a stand-in, which lets hooks go on.
 * `parse` must be the same function from render to render.
 */
export function useField<T>(
  page: Pick<Page, "text" | "set"> & Partial<Pick<Page, "refusals">>,
  name: string,
  example: string,
  parse: (text: string) => T,
  isUsed = true,
): FieldState & { value: T } {
  const text = page.text(name) ?? example;
  const lastGood = useRef<{ name: string; value: T }>(undefined);
  const { value, error } = useMemo(() => {
    try {
      lastGood.current = { name, value: parse(text) };
      return { value: lastGood.current.value, error: undefined };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        value: lastGood.current?.name === name ? lastGood.current.value : parse(example),
        error: error.message,
      };
    }
  }, [name, text, example, parse]);
  if (error !== undefined && isUsed) page.refusals?.set(name, error);
  return { text, value, error, onChange: (next) => page.set({ [name]: next }) };
}

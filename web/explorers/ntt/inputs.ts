// What the student can set, read from the address.
import { useCallback } from "react";
import { LANE_COUNTS, SIZES, type Size } from "../../../kit/explorers/ntt/run.ts";
import { parsePolynomial } from "../../../kit/explorers/polynomial.ts";
import { parseHex } from "../../../kit/input.ts";
import { Model, type ParameterSet } from "../../../kit/model/model.ts";
import { noted } from "../../../kit/model/trace.ts";
import { toHex } from "../../../wasm/hex.ts";
import { type Page, useField } from "../../explorer/page.ts";
import { python } from "../../services.ts";
import { range } from "../../ui/format.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { EXAMPLES } from "./examples.ts";
import type { NttScene } from "./scenes.tsx";

export const OWN_INPUTS = ["f16", "g16", "f256", "g256", "seed"];

const EXAMPLE_SEED = toHex(Uint8Array.from(range(32)));

const PARSERS = {
  toy: (text: string) => parsePolynomial(text, SIZES.toy),
  real: (text: string) => parsePolynomial(text, SIZES.real),
};
const parseSeed = (text: string): Uint8Array => parseHex(text, 32);

export interface KeyPolynomial {
  name: string;
  role: "secret" | "noise";
  f: number[];
}

async function generateKey(set: ParameterSet, d: Uint8Array): Promise<KeyPolynomial[]> {
  // z goes only into the rejection key, and has no part in s or e.
  const { trace } = await new Model(python).trace("keyGen", set, d, new Uint8Array(32));
  const vector = (name: string, role: KeyPolynomial["role"]) =>
    noted<number[][]>(trace, name).map((f, at) => ({ name: `${name}${at}`, role, f }));
  return [...vector("s", "secret"), ...vector("e", "noise")];
}

function useKey(page: Page, wanted: boolean) {
  const seed = useField(page, "seed", EXAMPLE_SEED, parseSeed);
  const set = page.oneOf<ParameterSet>("set", ["ML-KEM-768", "ML-KEM-512", "ML-KEM-1024"]);
  const work = useCallback(() => generateKey(set, seed.value), [set, seed.value]);
  const { value: polynomials = [], pending, error } = useAsync(wanted ? work : undefined);
  const chosen = polynomials.find(({ name }) => name === page.text("poly")) ?? polynomials[0];
  return { seed, set, polynomials, chosen: wanted ? chosen : undefined, pending, error };
}

export function useInputs(page: Page<NttScene>) {
  const fromKey = page.scene.controls.includes("key");
  const size = fromKey ? "real" : page.oneOf<Size>("size", ["toy", "real"]);
  const { n } = SIZES[size];
  return {
    size,
    fromKey,
    lanes: page.oneOf("lanes", LANE_COUNTS),
    inverse: page.text("direction") === "inverse",
    byBank: page.text("colour") === "bank",
    picture: page.oneOf("picture", ["loom", "pipeline", "banks", "race"]),
    f: useField(page, `f${n}`, EXAMPLES[size].f, PARSERS[size]),
    g: useField(page, `g${n}`, EXAMPLES[size].g, PARSERS[size]),
    key: useKey(page, fromKey),
  };
}

export type Inputs = ReturnType<typeof useInputs>;

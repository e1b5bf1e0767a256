// ML-KEM's parameter set and 32-byte seeds, as the explorers that run the model take them.

import { bytesToHex } from "@noble/hashes/utils.js";
import { parseHex } from "../../base/parse.ts";
import { PARAMETER_SETS, type ParameterSet } from "../../kit/model/model.ts";
import { EXAMPLE } from "../../kit/traces/kem/exchange.ts";
import { Button } from "../ui/Button.tsx";
import { Field, type FieldState } from "../ui/Field.tsx";
import { Select } from "../ui/Select.tsx";
import { type Page, useField } from "./page.ts";

type SeedName = "d" | "z" | "m";

export const parseSeed = (text: string): Uint8Array => parseHex(text, 32);

export const useSeed = (page: Page, name: SeedName, isUsed = true) =>
  useField(page, name, bytesToHex(EXAMPLE[name]), parseSeed, isUsed);

export const parameterSetOf = (page: Page): ParameterSet =>
  page.oneOf("set", [EXAMPLE.set, ...PARAMETER_SETS]);

export function SetSelect({ page }: { page: Page }) {
  return (
    <Select
      label="Parameter set"
      value={parameterSetOf(page)}
      options={PARAMETER_SETS}
      onChange={(set) => page.set({ set })}
    />
  );
}

export function SeedField({ name, field }: { name: string; field: FieldState }) {
  return (
    <>
      <Field label={`Seed ${name}`} field={field} />
      <Button
        onClick={() => field.onChange(bytesToHex(crypto.getRandomValues(new Uint8Array(32))))}
      >
        New {name}
      </Button>
    </>
  );
}

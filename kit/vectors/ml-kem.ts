import { InputError } from "../../base/errors.ts";
import { PARAMETER_SETS, type ParameterSet } from "../model/model.ts";
import { type CaseCheck, difference, type Fields, type Plan } from "./cases.ts";

type Planner = (set: ParameterSet, fields: Fields) => CaseCheck;

const keyGen: Planner = (set, fields) => {
  const d = fields.bytes("d");
  const z = fields.bytes("z");
  const expected = { ek: fields.bytes("ek"), dk: fields.bytes("dk") };
  return async (model) => {
    const [ek, dk] = await model.run("keyGen", set, d, z);
    return difference("ek", expected.ek, ek) ?? difference("dk", expected.dk, dk);
  };
};

export const encapsulation: Planner = (set, fields) => {
  const ek = fields.bytes("ek");
  const m = fields.bytes("m");
  const expected = { k: fields.bytes("k"), c: fields.bytes("c") };
  return async (model) => {
    const [k, c] = await model.run("encaps", set, ek, m);
    return difference("c", expected.c, c) ?? difference("k", expected.k, k);
  };
};

export const decapsulation: Planner = (set, fields) => {
  const c = fields.bytes("c");
  const k = fields.bytes("k");
  // A file may give the key as the seeds that it grows from.
  const isSeeds = !fields.has("dk") && fields.has("d");
  const key = isSeeds ? { d: fields.bytes("d"), z: fields.bytes("z") } : fields.bytes("dk");
  return async (model) => {
    const dk = "d" in key ? (await model.run("keyGen", set, key.d, key.z))[1] : key;
    return difference("k", k, await model.run("decaps", set, dk, c));
  };
};

function keyCheck(
  operation: "checkEncapsulationKey" | "checkDecapsulationKey",
  set: ParameterSet,
  fields: Fields,
): CaseCheck {
  const key = fields.bytes(operation === "checkEncapsulationKey" ? "ek" : "dk");
  const isValid = fields.flag("testPassed");
  return async (model) => {
    try {
      await model.run(operation, set, key);
      return isValid ? undefined : "the key was accepted, and the file says that it is invalid";
    } catch (error) {
      if (error instanceof InputError && !isValid) return undefined;
      throw error;
    }
  };
}

const PLANNERS = new Map<string, Planner>([
  ["keygen", keyGen],
  ["encapsulation", encapsulation],
  ["decapsulation", decapsulation],
  ["encapsulationkeycheck", (set, fields) => keyCheck("checkEncapsulationKey", set, fields)],
  ["decapsulationkeycheck", (set, fields) => keyCheck("checkDecapsulationKey", set, fields)],
]);

export function planMlKem(fields: Fields): Plan {
  const setName = fields.text("parameterSet");
  const task = fields.text("function") || fields.text("mode");
  if (!setName) throw fields.error("parameterSet is missing");
  const set = PARAMETER_SETS.find((name) => name === setName.toUpperCase());
  const planner = PLANNERS.get(task.toLowerCase());
  if (!set) return { skipped: `the parameter set ${setName} is not supported` };
  if (!planner) return { skipped: `the function ${task} is not supported` };
  return { check: planner(set, fields) };
}

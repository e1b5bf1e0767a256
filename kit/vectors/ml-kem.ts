import { InputError } from "../../base/errors.ts";
import { PARAMETER_SETS, type ParameterSet } from "../model/model.ts";
import { type Attempt, difference, type Fields, type Plan } from "./cases.ts";

type Planner = (set: ParameterSet, fields: Fields) => Attempt;

const keyGen: Planner = (set, fields) => {
  const [d, z] = [fields.bytes("d"), fields.bytes("z")];
  const expected = { ek: fields.bytes("ek"), dk: fields.bytes("dk") };
  return async (model) => {
    const [ek, dk] = await model.run("keyGen", set, d, z);
    return difference("ek", expected.ek, ek) ?? difference("dk", expected.dk, dk);
  };
};

export const encapsulation: Planner = (set, fields) => {
  const [ek, m] = [fields.bytes("ek"), fields.bytes("m")];
  const expected = { k: fields.bytes("k"), c: fields.bytes("c") };
  return async (model) => {
    const [k, c] = await model.run("encaps", set, ek, m);
    return difference("c", expected.c, c) ?? difference("k", expected.k, k);
  };
};

export const decapsulation: Planner = (set, fields) => {
  const [c, k] = [fields.bytes("c"), fields.bytes("k")];
  // A file may give the key as the seeds that it grows from.
  const seeds = !fields.has("dk") && fields.has("d");
  const [first, z] = seeds ? [fields.bytes("d"), fields.bytes("z")] : [fields.bytes("dk")];
  return async (model) => {
    const dk = z ? (await model.run("keyGen", set, first, z))[1] : first;
    return difference("k", k, await model.run("decaps", set, dk, c));
  };
};

function keyCheck(field: string, operation: `check${"En" | "De"}capsulationKey`): Planner {
  return (set, fields) => {
    const [key, valid] = [fields.bytes(field), fields.flag("testPassed")];
    return async (model) => {
      try {
        await model.run(operation, set, key);
        return valid ? undefined : "the key was accepted, and the file says that it is invalid";
      } catch (error) {
        if (error instanceof InputError && !valid) return undefined;
        throw error;
      }
    };
  };
}

const PLANNERS = new Map<string, Planner>([
  ["keygen", keyGen],
  ["encapsulation", encapsulation],
  ["decapsulation", decapsulation],
  ["encapsulationkeycheck", keyCheck("ek", "checkEncapsulationKey")],
  ["decapsulationkeycheck", keyCheck("dk", "checkDecapsulationKey")],
]);

export function planMlKem(fields: Fields): Plan {
  const [setName, task] = [
    fields.text("parameterSet"),
    fields.text("function") || fields.text("mode"),
  ];
  if (!setName) throw fields.error("parameterSet is missing");
  const set = PARAMETER_SETS.find((name) => name === setName.toUpperCase());
  const planner = PLANNERS.get(task.toLowerCase());
  if (!set) return { skipped: `the parameter set ${setName} is not supported` };
  if (!planner) return { skipped: `the function ${task} is not supported` };
  return { attempt: planner(set, fields) };
}

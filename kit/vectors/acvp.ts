// NIST's ACVP files with their answers, which NIST calls internalProjection.json.

import { InputError } from "../../base/errors.ts";
import { excerpt } from "../../base/text.ts";
import { HASH_FUNCTIONS } from "../model/kernels.ts";
import { Fields, type Plan, simplify, type VectorCase } from "./cases.ts";
import { planHash } from "./hashes.ts";
import { planMlDsa } from "./ml-dsa.ts";
import { planMlKem } from "./ml-kem.ts";

const ALGORITHMS = new Map<string, (fields: Fields) => Plan>([
  ["ML-KEM", planMlKem],
  ["ML-DSA", planMlDsa],
  ...HASH_FUNCTIONS.map((hash) => [hash, (fields: Fields) => planHash(hash, fields)] as const),
]);

/** Known answers, validation and variable output. Monte Carlo and large-data tests are not run. */
const TEST_TYPES = ["AFT", "VAL", "VOT", ""];

function parseJson(text: string): object {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = Number(/position (\d+)/.exec(message)?.[1] ?? Number.NaN);
    const cutOff = /end of JSON/.test(message) || position >= text.trimEnd().length;
    throw new InputError(
      cutOff
        ? "the file is cut off: its JSON does not end"
        : `the file is not valid JSON: ${message}`,
    );
  }
  // On the wire, a version header comes before the vector set.
  const set = Array.isArray(json) ? json.at(-1) : json;
  if (!set || typeof set !== "object") throw new InputError("the file is not an ACVP vector set");
  return set;
}

/** Each case with its group's and the file's fields beside its own. */
export function listAcvp(text: string) {
  const json = parseJson(text);
  const header = new Fields("not an ACVP vector set", json);
  const algorithm = header.text("algorithm");
  if (!algorithm) throw header.error("it names no algorithm");
  const plan = [...ALGORITHMS].find(([name]) => simplify(name) === simplify(algorithm))?.[1];
  if (!plan) {
    const known = [...ALGORITHMS.keys()].join(", ");
    throw new InputError(`unknown algorithm ${excerpt(algorithm)}: pqlab runs ${known}`);
  }
  const cases = header.list("testGroups").flatMap((groupJson, groupIndex) => {
    const groupFields = new Fields(`group ${groupIndex + 1} of the file`, groupJson);
    const group = groupFields.count("tgId");
    return groupFields.list("tests").map((test) => {
      const id = new Fields(`a case of group ${group}`, test).count("tcId");
      return { group, id, fields: new Fields(`group ${group}, case ${id}`, json, groupJson, test) };
    });
  });
  return { plan, cases };
}

export function readAcvp(text: string): VectorCase[] {
  const { plan, cases } = listAcvp(text);
  return cases.map(({ group, id, fields }) => {
    const type = fields.text("testType").toUpperCase();
    if (!TEST_TYPES.includes(type))
      return { group, id, skipped: `${type} tests are not supported` };
    return { group, id, ...plan(fields) };
  });
}

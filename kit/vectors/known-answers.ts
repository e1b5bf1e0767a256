// Text files of `name = value` lines that hold ML-KEM runs, such as C2SP's CCTV vectors, or round 3's.
import { InputError } from "../../base/errors.ts";
import { BYTE_SIZES, PARAMETER_SETS } from "../model/model.ts";
import { Fields, type VectorCase } from "./cases.ts";
import { decapsulation, encapsulation } from "./ml-kem.ts";
import { planRound3 } from "./round3.ts";

/** Each `count` line begins a record. A file with none is one record. */
function readRecords(text: string): Record<string, string>[] {
  const records: Record<string, string>[] = [];
  for (const [, name = "", value = ""] of text.matchAll(/^[ \t]*([^#=\n]+?)[ \t]*=(.*)$/gm)) {
    if (name.toLowerCase() === "count" || records.length === 0) records.push({});
    Object.assign(records.at(-1) ?? {}, { [name]: value });
  }
  return records;
}

/** Key generation is left out: CCTV's files derive their keys as the draft of FIPS 203 did. */
function planRun(fields: Fields): VectorCase {
  const { length } = fields.bytes("ek");
  const set = PARAMETER_SETS.find((name) => BYTE_SIZES[name].ek === length);
  if (!set) throw fields.error("ek is not the size of an ML-KEM key; is the file cut off?");
  if (fields.bytes("c").length !== BYTE_SIZES[set].c) {
    throw fields.error(`c is not the size of an ${set} ciphertext; is the file cut off?`);
  }
  const encaps = encapsulation(set, fields);
  const decaps = decapsulation(set, fields);
  return {
    group: 0,
    id: fields.has("count") ? fields.count("count") : 0,
    check: async (model) => (await encaps(model)) ?? decaps(model),
  };
}

export function readKnownAnswers(text: string): VectorCase[] {
  const records = readRecords(text).map((record, at) => new Fields(`record ${at + 1}`, record));
  if (records[0]?.has("pk") || records[0]?.has("seed")) return records.map(planRound3);
  if (!records[0]?.has("ek")) {
    throw new InputError(
      "unknown format: expected ACVP JSON, a round-3 .rsp file, or ML-KEM known answers with ek, dk, m, K and c",
    );
  }
  return records.map(planRun);
}

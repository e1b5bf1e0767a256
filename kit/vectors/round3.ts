// A record of a .rsp file from the third round of NIST's contest: Kyber, or Dilithium 3.1.
import { DILITHIUM_SETS, DSA_SIZES, NO_HEDGE } from "../model/dsa.ts";
import { BYTE_SIZES, dkBytes, KYBER_SETS, PARAMETER_SETS } from "../model/model.ts";
import { type CaseCheck, difference, type Fields, type VectorCase } from "./cases.ts";
import { DRBG_SEED_BYTES, drbg } from "./drbg.ts";

function sized(fields: Fields, name: string, size: number): Uint8Array {
  const bytes = fields.bytes(name);
  if (bytes.length === size) return bytes;
  throw fields.error(`${name} has ${bytes.length} bytes, not ${size}; is the file cut off?`);
}

type Keys = Record<"seed" | "pk" | "sk", Uint8Array>;

function kyber(fields: Fields, { seed, pk, sk }: Keys): CaseCheck | undefined {
  const level = PARAMETER_SETS.findIndex((name) => BYTE_SIZES[name].ek === pk.length);
  const set = KYBER_SETS[level];
  const standard = PARAMETER_SETS[level];
  if (!set || !standard || sk.length !== dkBytes(standard)) return undefined;
  const ct = sized(fields, "ct", BYTE_SIZES[standard].c);
  const ss = sized(fields, "ss", 32);
  return async (model) => {
    const random = drbg(seed);
    const keys = await model.run("keyGen", set, random(32), random(32));
    const [key, c] = await model.run("encaps", set, keys[0], random(32));
    return (
      difference("pk", pk, keys[0]) ??
      difference("sk", sk, keys[1]) ??
      difference("ct", ct, c) ??
      difference("ss", ss, key) ??
      difference("the decapsulated ss", ss, await model.run("decaps", set, sk, ct))
    );
  };
}

function dilithium(fields: Fields, { seed, pk, sk }: Keys): CaseCheck | undefined {
  const set = DILITHIUM_SETS.find(
    (name) => DSA_SIZES[name].pk === pk.length && DSA_SIZES[name].sk === sk.length,
  );
  if (!set) return undefined;
  const message = fields.has("mlen")
    ? sized(fields, "msg", fields.count("mlen"))
    : fields.bytes("msg");
  const sm = sized(fields, "sm", DSA_SIZES[set].signature + message.length);
  return async (model) => {
    const keys = await model.run("dsaKeyGen", set, drbg(seed)(32));
    const signature = await model.run("dsaSign", set, keys[1], { message }, NO_HEDGE);
    const wrong =
      difference("pk", pk, keys[0]) ??
      difference("sk", sk, keys[1]) ??
      difference("sm", sm, Uint8Array.from([...signature, ...message]));
    if (wrong) return wrong;
    const isAccepted = await model.run("dsaVerify", set, pk, { message }, signature);
    return isAccepted ? undefined : "the signature was refused";
  };
}

/** The scheme and its level are known by the sizes of the keys. */
export function planRound3(fields: Fields): VectorCase {
  const pk = fields.bytes("pk");
  const sk = fields.bytes("sk");
  if (pk.length === 0)
    throw fields.error("pk is empty: this file has the requests, not the answers");
  const keys = { seed: sized(fields, "seed", DRBG_SEED_BYTES), pk, sk };
  const check = (fields.has("msg") ? dilithium : kyber)(fields, keys);
  if (!check) {
    throw fields.error(
      `keys of ${pk.length} and ${sk.length} bytes are neither round-3 Kyber's nor Dilithium 3.1's: an unknown algorithm, or a file that is cut off`,
    );
  }
  return { group: 0, id: fields.has("count") ? fields.count("count") : 0, check };
}

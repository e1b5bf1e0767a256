// The functions that microcode may call. Most have the standards' names.
import { type Builder, sized, wholeLanes } from "./builder.ts";
import { type Bytes, expect, NOTHING, numberIn, type Output, type Value } from "./values.ts";

type Callable = (...args: Value[]) => Value;

const [T1_BITS, T0_BITS] = [10, 13];

function hash(rate: string, ending: string): Callable {
  return (...parts) => ({ kind: "stream", rate, ending, parts });
}

export function functionsFor(builder: Builder): Record<string, Callable> {
  const packing = (
    title: string,
    encoding: string,
    value: Value,
    bits: number,
    index = 0,
  ): Output => ({
    kind: "output",
    size: 32 * bits,
    write: (target) => builder.encode(title, { encoding, index }, value, bits, target),
  });
  const packs =
    (title: string, encoding: string, fixedBits?: number): Callable =>
    (value, bits) =>
      packing(title, encoding, value, fixedBits ?? numberIn(bits));
  const decodes =
    (title: string, decoding: string, fixedBits?: number): Callable =>
    (source, bits) =>
      builder.decode(title, decoding, source, fixedBits ?? numberIn(bits));
  const compare = (action: string, one: Bytes, other: Bytes, writes?: Bytes[]): void => {
    const fields = { other: sized(other, wholeLanes(one).size).place, fault: builder.takeFault() };
    builder.move(action, one, { fields, reads: [one, other], writes });
  };

  return {
    SHA3_256: hash("Rate17", "PadSha3"),
    SHA3_512: hash("Rate9", "PadSha3"),
    SHAKE128: hash("Rate21", "PadShake"),
    SHAKE256: hash("Rate17", "PadShake"),
    Resume: (state) => ({ ...sized(expect("bytes", state), 200), isState: true }),
    StateOf: (stream) => ({ ...expect("stream", stream), ending: "Export" }),

    SampleNTT: decodes("SampleNTT", "KemUniform", 12),
    SamplePolyCBD: (stream, eta) =>
      builder.decode("SamplePolyCBD", "KemNoise", stream, 2 * numberIn(eta)),
    ByteDecode: decodes("ByteDecode", "KemPacked"),
    Decompress: decodes("Decompress", "KemPacked"),
    RejNTTPoly: decodes("RejNTTPoly", "DsaUniform", 24),
    RejBoundedPoly: decodes("RejBoundedPoly", "DsaBounded", 4),
    SampleInBall: decodes("SampleInBall", "DsaBall", 4),
    ExpandMask: decodes("ExpandMask", "DsaCentred"),
    UnpackSecret: decodes("Unpack", "DsaSecret"),
    UnpackResponse: decodes("Unpack", "DsaCentred"),
    UnpackT0: decodes("Unpack", "DsaCentred", T0_BITS),
    UnpackT1: decodes("Unpack", "DsaHigh", T1_BITS),

    NTT: (value) => builder.transform("Forward", value),
    InverseNTT: (value) => ({
      kind: "term",
      b: builder.transform("Inverse", value),
      factor: "Scales",
    }),

    ByteEncode: packs("ByteEncode", "Compress"),
    Compress: packs("Compress", "Compress"),
    PackSecret: packs("Pack", "PackSecret"),
    Power2RoundHigh: packs("Power2Round", "PackT1", T1_BITS),
    Power2RoundLow: packs("Power2Round", "PackT0", T0_BITS),
    HighBits: packs("HighBits", "PackHigh"),
    PackOrRejectLarge: packs("Check and pack", "PackResponse"),
    UseHint: (value, index, bits) =>
      packing("UseHint", "UseHint", value, numberIn(bits), numberIn(index)),
    RejectLargeLowBits(value, index) {
      builder.encode("Check", { encoding: "CheckLow", index: numberIn(index) }, value);
      return NOTHING;
    },
    RejectLarge(value) {
      builder.encode("Check", { encoding: "CheckSmall" }, value);
      return NOTHING;
    },
    MakeHintOrReject: (value, index) => ({
      ...packing("MakeHint", "MakeHint", value, 0, numberIn(index)),
      size: undefined,
    }),
    HintCounts: () => ({
      kind: "output",
      write: (target) =>
        builder.encode("HintBitPack", { encoding: "EndHints" }, undefined, 0, target),
    }),
    HintBitUnpack(source, index) {
      const hints = expect("bytes", source);
      const fields = { encoding: "UnpackHints", at: hints.place, index: numberIn(index) };
      builder.emit({ unit: "Encode", title: "HintBitUnpack", fields, reads: [hints] });
      return NOTHING;
    },

    Compare(one, other) {
      compare("Compare", expect("bytes", one), expect("bytes", other));
      return NOTHING;
    },
    IfUnequal: (other) => ({
      kind: "output",
      write: (target) => compare("Choose", target, expect("bytes", other), [target]),
    }),
  };
}

// The functions that microcode may call. Most have the standards' names.
import { type Builder, sized, wholeLanes } from "./builder.ts";
import { type Bytes, expectKind, NOTHING, numberIn, type Output, type Value } from "./values.ts";

type Callable = (...args: Value[]) => Value;

const T1_BITS = 10;
const T0_BITS = 13;

function hash(rate: string, ending: string, parts: Value[]): Value {
  return { kind: "stream", rate, ending, parts };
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
  const compare = (action: string, one: Bytes, other: Bytes, writes?: Bytes[]): void => {
    const fields = { other: sized(other, wholeLanes(one).size).place, fault: builder.takeFault() };
    builder.move(action, one, { fields, reads: [one, other], writes });
  };

  return {
    SHA3_256: (...parts) => hash("Rate17", "PadSha3", parts),
    SHA3_512: (...parts) => hash("Rate9", "PadSha3", parts),
    SHAKE128: (...parts) => hash("Rate21", "PadShake", parts),
    SHAKE256: (...parts) => hash("Rate17", "PadShake", parts),
    Resume: (state) => ({ ...sized(expectKind("bytes", state), 200), isState: true }),
    StateOf: (stream) => ({ ...expectKind("stream", stream), ending: "Export" }),

    SampleNTT: (source) => builder.decode("SampleNTT", "KemUniform", source, 12),
    SamplePolyCBD: (stream, eta) =>
      builder.decode("SamplePolyCBD", "KemNoise", stream, 2 * numberIn(eta)),
    ByteDecode: (source, bits) => builder.decode("ByteDecode", "KemPacked", source, numberIn(bits)),
    Decompress: (source, bits) => builder.decode("Decompress", "KemPacked", source, numberIn(bits)),
    RejNTTPoly: (source) => builder.decode("RejNTTPoly", "DsaUniform", source, 24),
    RejBoundedPoly: (source) => builder.decode("RejBoundedPoly", "DsaBounded", source, 4),
    SampleInBall: (source) => builder.decode("SampleInBall", "DsaBall", source, 4),
    ExpandMask: (source, bits) =>
      builder.decode("ExpandMask", "DsaCentred", source, numberIn(bits)),
    UnpackSecret: (source, bits) => builder.decode("Unpack", "DsaSecret", source, numberIn(bits)),
    UnpackResponse: (source, bits) =>
      builder.decode("Unpack", "DsaCentred", source, numberIn(bits)),
    UnpackT0: (source) => builder.decode("Unpack", "DsaCentred", source, T0_BITS),
    UnpackT1: (source) => builder.decode("Unpack", "DsaHigh", source, T1_BITS),

    NTT: (value) => builder.transform("Forward", value),
    InverseNTT: (value) => ({
      kind: "term",
      b: builder.transform("Inverse", value),
      factor: "Scales",
    }),

    ByteEncode: (value, bits) => packing("ByteEncode", "Compress", value, numberIn(bits)),
    Compress: (value, bits) => packing("Compress", "Compress", value, numberIn(bits)),
    PackSecret: (value, bits) => packing("Pack", "PackSecret", value, numberIn(bits)),
    Power2RoundHigh: (value) => packing("Power2Round", "PackT1", value, T1_BITS),
    Power2RoundLow: (value) => packing("Power2Round", "PackT0", value, T0_BITS),
    HighBits: (value, bits) => packing("HighBits", "PackHigh", value, numberIn(bits)),
    PackOrRejectLarge: (value, bits) =>
      packing("Check and pack", "PackResponse", value, numberIn(bits)),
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
      const hints = expectKind("bytes", source);
      const fields = { encoding: "UnpackHints", at: hints.place, index: numberIn(index) };
      builder.emit({ unit: "Encode", title: "HintBitUnpack", fields, reads: [hints] });
      return NOTHING;
    },

    Compare(one, other) {
      compare("Compare", expectKind("bytes", one), expectKind("bytes", other));
      return NOTHING;
    },
    IfUnequal: (other) => ({
      kind: "output",
      write: (target) => compare("Choose", target, expectKind("bytes", other), [target]),
    }),
  };
}

import type { Scenes } from "../../frame/page.ts";

export type Control = "set" | "command" | "seed" | "zoom" | "bit";

export const SCENES: Scenes<Control> = [
  {
    title: "Five units at once",
    notice: (
      <>
        One small coprocessor does all of ML-KEM and ML-DSA. Its <i>microcode</i> reads like the
        standard, and each line becomes instructions for five units and a Keccak sponge. They all
        work at once. Press play, and watch the letters travel down the code.
      </>
    ),
    question: {
      ask: "How does a unit know that its data is ready?",
      options: ["by taking turns", "by counting", "by comparing addresses"],
      answer: 1,
      because:
        "An instruction names one other unit, and how many instructions that one must have finished. The assembler works it out.",
    },
    controls: ["set", "command", "seed"],
    opens: { picture: "blocks", set: "ML-KEM-768", command: "Encaps", cycle: "busiest" },
  },
  {
    title: "Every cycle",
    notice: (
      <>
        The thin lanes are the whole operation, and below is a zoom round the cursor. The timeline,
        the microcode and the standard’s steps share that cursor: click in any one, and the other
        two follow. Can you find where Arithmetic has to wait, and for what?
      </>
    ),
    question: {
      ask: "The standard makes all of the matrix first. When does the core make an entry?",
      options: ["first, too", "just before its use", "once, for good"],
      answer: 1,
      because:
        "The sponge makes the next entry while the lanes multiply by the last, so ML-KEM’s matrix is never stored.",
    },
    controls: ["set", "command", "seed", "zoom"],
    opens: {
      picture: "timeline",
      set: "ML-KEM-768",
      command: "Encaps",
      cycle: "busiest",
      zoom: "500",
    },
  },
  {
    title: "Who sets the pace?",
    notice: (
      <>
        Add up each part’s cycles. However the microcode is ordered, the operation cannot end before
        its busiest part has done its work, so that is the one worth more area. Is it always the
        same part? Try other operations, and click a bar to see where its time goes.
      </>
    ),
    question: {
      ask: "Say the busiest part works in 80% of the cycles. What can a better order save, at most?",
      options: ["nothing", "20%", "80%"],
      answer: 1,
      because:
        "Only the cycles in which that part rests. Beyond that it needs less work, or more hardware.",
    },
    controls: ["set", "command", "seed"],
    opens: { picture: "busy", set: "ML-KEM-768", command: "Encaps", cycle: "start" },
  },
  {
    title: "Signing starts again",
    notice: (
      <>
        A signature that could leak the key is thrown away. Encode checks each polynomial while the
        other units run on ahead. When a check fails, at a red line, all of them drop their work and
        begin again with a fresh mask. Try other seeds.
      </>
    ),
    question: {
      ask: "Which of the rejected attempts takes longest?",
      options: ["the first", "the last", "all are alike"],
      answer: 0,
      because:
        "As a rule the first: it also makes the matrix and transforms the secrets, which the others reuse.",
    },
    controls: ["set", "seed", "zoom"],
    opens: {
      picture: "signing",
      set: "ML-DSA-44",
      cycle: "check",
      zoom: "2000",
      unit: "Encode",
    },
  },
  {
    title: "Valid or not, the same time",
    notice: (
      <>
        Decapsulation encrypts again, and compares. If a wrong ciphertext ended any sooner, an
        attacker with a clock could learn the key. So here are two runs: one of a valid ciphertext,
        and one with a bit flipped. Flip any other bit, and look for a difference.
      </>
    ),
    question: {
      ask: "When does the core work out the decoy key?",
      options: ["after a mismatch", "always", "never: it reports an error"],
      answer: 1,
      because:
        "Both keys are always made, every byte is compared, and one key is copied either way.",
    },
    controls: ["set", "seed", "bit"],
    opens: { picture: "twins", set: "ML-KEM-768", cycle: "busiest" },
  },
  {
    title: "Beside published designs",
    notice: (
      <>
        Lower and further left is better, but read such a plot with care. Our area is Yosys’s
        estimate and theirs is Vivado’s count, which are not alike. Some designs count the cycles
        that load their data, some do not, and some do not say.
      </>
    ),
    question: {
      ask: "Is a design with half the cycles twice as fast?",
      options: ["yes", "it depends"],
      answer: 1,
      because:
        "On its clock, and on whether both count loading. In ML-KEM, see what loading does to HOPE.",
    },
    controls: ["set", "command"],
    opens: { picture: "peers", set: "ML-DSA-44", command: "Verify" },
  },
  {
    title: "All 18 operations",
    notice: (
      <>
        Six parameter sets, with three commands each, on one design. The cycles run from start to
        done, with packed bytes in memory at both ends, and nothing kept from an earlier operation.
        They are measured again whenever the design changes.
      </>
    ),
    question: {
      ask: "Over a UART at 115,200 baud, what takes most of an operation’s time?",
      options: ["hashing", "arithmetic", "the link"],
      answer: 2,
      because: "At 100 MHz, one byte on that link takes as long as about 8,700 cycles.",
    },
    controls: [],
    opens: { picture: "figures" },
  },
];

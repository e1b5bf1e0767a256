import type { PageOf, Scenes } from "../../frame/page.ts";
import { Role } from "../../ui/Role.tsx";

export type Control = "message" | "show" | "function" | "size" | "length";

type HashSetting = "function" | "format" | "text" | "hex" | "size" | "length";
type Setting = HashSetting | "picture" | "show" | "bit" | "stop" | "mine";
export type KeccakState = PageOf<typeof SCENES>;

export const SCENES: Scenes<Control, Setting> = [
  {
    title: "1600 bits, stirred",
    notice: (
      <>
        ML-KEM gets all of its hashing and random-looking bytes from Keccak. At its heart is a block
        of 1600 bits: 25 <i>lanes</i> of 64, each drawn here as a tile. A{" "}
        <Role of="message">message</Role> is written into the block, which is then stirred for 24
        rounds. Press play.
      </>
    ),
    question: {
      ask: "Nearly all of the bits start as 0. How many are 1 after the stirring?",
      options: ["as many as before", "about half", "nearly all"],
      answer: 1,
      because: "The result looks like 1600 coin flips, so about 800 are ones.",
    },
    controls: ["message"],
    opens: { picture: "cube", show: "state", stop: "0" },
  },
  {
    title: "One bit, five steps",
    notice: (
      <>
        Static is hard to read. So run Keccak twice, with one input bit flipped, and light only the
        bits that <i>differ</i>. A round has five steps: θ, ρ, π, χ and ι. In hardware they are
        wires and gates within one clock cycle. Step through them, or click another bit.
      </>
    ),
    question: {
      ask: "One bit differs. How many differ after the first step, θ?",
      options: ["1", "2", "11", "320"],
      answer: 2,
      because:
        "The bit itself, and all five bits of each of the two columns that use its column’s parity.",
    },
    controls: ["show", "message"],
    opens: { picture: "steps", show: "difference", stop: "0" },
  },
  {
    title: "The avalanche",
    notice: (
      <>
        θ spreads a difference, ρ and π scatter it so that the next θ spreads every piece again, and
        χ makes the outcome depend on the other bits. Once half of the bits differ, the two runs
        look unrelated. The plot counts them after every step.
      </>
    ),
    question: {
      ask: "How many rounds until about half of the 1600 bits differ?",
      options: ["3", "10", "24"],
      answer: 0,
      because: "The other rounds are there against attacks that are cleverer than counting.",
    },
    controls: ["show", "function", "message"],
    opens: { picture: "plot", show: "difference", stop: "6" },
  },
  {
    title: "The sponge absorbs",
    notice: (
      <>
        To hash a <Role of="message">message</Role>, add it into the first lanes, the <i>rate</i>,
        eight bytes a cycle. Padding marks where it ends and fills the block. Then stir. The other
        lanes, the <i>capacity</i>, are never written or read: they are what keeps the hash secure.
      </>
    ),
    question: {
      ask: "Could the padding be just zeros?",
      options: ["yes", "no"],
      answer: 1,
      because: "A message, and the same with a zero byte added, would then have one hash.",
    },
    controls: ["function", "message"],
    opens: { picture: "sponge", cycle: "3" },
  },
  {
    title: "At the edge of a block",
    notice: (
      <>
        SHA3-256 takes 136 bytes at a time. Here your message is repeated to the length that you
        choose. With one byte free, the padding’s first and last marks share it. Now try 134, 136
        and 137: this is where hash hardware often goes wrong.
      </>
    ),
    question: {
      ask: "A message of exactly 136 bytes fills one block. How many blocks are absorbed?",
      options: ["1", "2"],
      answer: 1,
      because: "Padding is never left out, so it gets a whole block to itself.",
    },
    controls: ["function", "size", "message"],
    opens: { picture: "sponge", size: "135", cycle: "padded" },
  },
  {
    title: "The sponge is squeezed",
    notice: (
      <>
        Output is read from the rate. When that is used up, stir and read again, for as long as you
        like: this is SHAKE. ML-KEM grows its whole public matrix from a 32-byte seed this way.
        SHA-3 is the same, but stops after a fixed number of bytes.
      </>
    ),
    question: {
      ask: "You ask SHAKE for 500 bytes instead of 400. Do the first 400 change?",
      options: ["yes", "no"],
      answer: 1,
      because: "The length is not an input. It only says when to stop reading.",
    },
    controls: ["function", "length", "message"],
    opens: { picture: "sponge", function: "SHAKE128", length: "400", cycle: "84" },
  },
];

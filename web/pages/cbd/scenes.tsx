import type { PageOf, Scenes } from "../../frame/page.ts";
import { Role } from "../../ui/Role.tsx";

export type Control = "eta" | "seed" | "data" | "stream";

type Setting = "picture" | "eta" | "seed" | "data" | "stream" | "wanted" | "count";
export type CbdState = PageOf<typeof SCENES>;

export const SCENES: Scenes<Control, Setting> = [
  {
    title: "Noise from coin flips",
    notice: (
      <>
        ML-KEM needs <Role of="noise">noise</Role>: random numbers close to zero. Random bytes are
        coin flips, so it weighs two coins against two more and keeps the difference in heads. The
        circuit makes one such number in every clock cycle. Click a bit to flip it.
      </>
    ),
    question: {
      ask: "Two coins against two. How often do the pans balance, giving 0?",
      options: ["1 in 5", "1 in 4", "3 in 8", "1 in 2"],
      answer: 2,
      because: "Of the 16 ways that four coins can fall, 6 balance.",
    },
    controls: ["data"],
    opens: { cycle: "3", picture: "balance" },
  },
  {
    title: "The shape appears",
    notice: (
      <>
        A polynomial needs 256 of these numbers. Sort them into a histogram, and they grow toward
        the outline: the <i>centred binomial distribution</i>, or CBD. The bytes come from hashing a
        seed, so the same seed always gives the same noise. Press play.
      </>
    ),
    question: {
      ask: "About how many of the 256 numbers will be +2?",
      options: ["4", "16", "51"],
      answer: 1,
      because: "Only one of the 16 patterns gives it: two heads against none.",
    },
    controls: ["seed", "data"],
    opens: { cycle: "41", picture: "histogram" },
  },
  {
    title: "Three coins a side",
    notice: (
      <>
        The number of coins on a pan is called η (<i>eta</i>). ML-KEM-512 has the shortest secret,
        and makes up for it with wider noise: η = 3. A number then takes six bits, which can
        straddle two bytes, so the circuit keeps spare bits in a small buffer.
      </>
    ),
    question: {
      ask: "η = 3 takes half as many bits again. How many more cycles does it take?",
      options: ["none", "64", "128"],
      answer: 0,
      because: "A byte can enter in every cycle, which is more than six bits. Both take 258.",
    },
    controls: ["eta", "seed", "data"],
    opens: { cycle: "95", eta: "3", picture: "histogram" },
  },
  {
    title: "Rejection sampling",
    notice: (
      <>
        The <Role of="public">public matrix</Role> needs the opposite of noise: every number below
        3329, equally often. Twelve bits give a number below 4096. Wrapping the large ones round
        would favour the small ones, so the circuit throws them away instead.
      </>
    ),
    question: {
      ask: "What share of the 12-bit candidates is thrown away?",
      options: ["about 2%", "about 19%", "about 50%"],
      answer: 1,
      because: "767 of the 4096 values are 3329 or more.",
    },
    controls: ["seed", "stream"],
    opens: { cycle: "90", picture: "rejection" },
  },
  {
    title: "One clock for both",
    notice: (
      <>
        Each row is one polynomial, with a mark in every cycle that produced a number. CBD’s row has
        no gaps. A rejection sampler’s row has one for each candidate that it threw away, so each of
        them ends at a different time. Change the seed.
      </>
    ),
    question: {
      ask: "CBD takes 258 cycles. How long does rejection sampling take, on average?",
      options: ["about 260", "about 317", "about 512"],
      answer: 1,
      because: "256 keepers take 256 × 4096 / 3329 ≈ 315 candidates, and starting takes 2 cycles.",
    },
    controls: ["eta", "seed"],
    opens: { cycle: "200", picture: "rows" },
  },
  {
    title: "When time tells",
    notice: (
      <>
        Here are the cycles for many polynomials. Anyone with a stopwatch learns something about the
        bytes that a rejection sampler was given, and nothing about those that CBD was given.
        Hardware whose time never depends on a secret is called <i>constant-time</i>.
      </>
    ),
    question: {
      ask: "Does the rejection sampler’s varying time put ML-KEM’s secret at risk?",
      options: ["yes", "no"],
      answer: 1,
      because: "Its bytes come from a seed in the public key. Secrets go only through CBD.",
    },
    controls: ["seed"],
    opens: { count: "60", picture: "times" },
  },
];

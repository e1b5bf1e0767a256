import type { PageOf, Scenes } from "../../frame/page.ts";
import { Role } from "../../ui/Role.tsx";

export type Control =
  "basis" | "size" | "toy" | "noise" | "bit" | "real" | "operation" | "settings";

type LatticeSetting = "basis" | "point";
type KeySetting = "size" | "q" | "s" | "draw" | "noise" | "bit" | "set" | "m";
type OperationSetting = "operation" | "f" | "g" | "width";
type FailureSetting = "eta" | "du" | "dv" | "count";
type Setting = LatticeSetting | KeySetting | OperationSetting | FailureSetting | "picture" | "pick";
export type LweState = PageOf<typeof SCENES>;

export const SCENES: Scenes<Control, Setting> = [
  {
    title: "Lost in a lattice",
    notice: (
      <>
        A <i>lattice</i> is all the points that whole steps along a few arrows can reach. Start at
        one, add a little <Role of="noise">noise</Role>, and try to get back by rounding to whole
        steps. Drag the point. Then swap the short arrows for skewed ones, which reach the very same
        points.
      </>
    ),
    question: {
      ask: "Both pairs of arrows make this lattice. Does rounding find the nearest point with both?",
      options: ["with both", "only the short", "only the skewed"],
      answer: 1,
      because:
        "Skewed arrows round in long slivers. In hundreds of dimensions, nobody knows how to find short ones.",
    },
    controls: ["basis"],
    opens: { picture: "lattice", step: "end" },
  },
  {
    title: "Equations that are a little wrong",
    notice: (
      <>
        The same puzzle in numbers is <i>learning with errors</i>, or LWE. Multiply a{" "}
        <Role of="public">matrix A</Role> by a small <Role of="secret">secret s</Role>: that is a
        lattice point. Add <Role of="noise">noise e</Role>, and publish the result{" "}
        <Role of="public">t</Role>. All sums wrap round at a prime <i>q</i>, like hours on a clock.
        Check a row by hand, and then see the real size.
      </>
    ),
    question: {
      ask: "On a clock of 17, what is −3?",
      options: ["3", "14", "20"],
      answer: 1,
      because: "Three steps back from 0. We write −3 ≡ 14, and call 14 a small number too.",
    },
    controls: ["size", "toy"],
    opens: { picture: "equations", step: "1" },
  },
  {
    title: "Try to solve for the secret",
    notice: (
      <>
        You know <Role of="public">A and t</Role>, and want <Role of="secret">s</Role>. Three
        equations in three unknowns call for elimination, as at school. Step through it without
        noise. Then turn the noise on, and watch what multiplying a row does to an error of just 1.
      </>
    ),
    question: {
      ask: "Each equation is off by at most 1. How far off will the solution be?",
      options: ["at most 1", "at most 3", "anywhere"],
      answer: 2,
      because:
        "Elimination multiplies the errors by large numbers, which scatters them round the clock.",
    },
    controls: ["noise", "toy"],
    opens: { picture: "elimination", noise: "off", step: "1" },
  },
  {
    title: "Sending one bit",
    notice: (
      <>
        Put a <Role of="message">bit</Role> on the clock: 0 at the top, or 1 at the bottom. The
        sender buries it under a large number made from the public key, and sends that as <i>v</i>,
        with a hint <i>u</i>. Only <Role of="secret">s</Role> turns the hint into nearly the same
        large number, and takes it off again. Step through it.
      </>
    ),
    question: {
      ask: "After the large number is taken off, what is left?",
      options: ["the bit, exactly", "the bit and noise", "only noise"],
      answer: 1,
      because: "Small times small stays small, so the bit usually stays in its half of the clock.",
    },
    controls: ["bit", "toy"],
    opens: { picture: "bit", step: "1" },
  },
  {
    title: "The same, at real size",
    notice: (
      <>
        ML-KEM is this with <i>q</i> = 3329, and with a polynomial of 256 numbers wherever the toy
        had one number. So it sends 256 <Role of="message">bits</Role> at once, a dot for each. Step
        on, and watch the ring of <i>v</i> fall into two clouds. Click a dot for its sums.
      </>
    ),
    question: {
      ask: "Before decrypting, can you tell the zeros from the ones by where v puts them?",
      options: ["yes", "a little", "no"],
      answer: 2,
      because:
        "The large term spreads both evenly. They stand in stacks only because v is compressed.",
    },
    controls: ["real"],
    opens: { picture: "real", step: "1" },
  },
  {
    title: "Throwing bits away",
    notice: (
      <>
        Since the low bits of a ciphertext are mostly noise, ML-KEM does not send them.{" "}
        <i>Compress</i> moves each number to the nearest of 2<sup>d</sup> marks on the clock, and
        sends the mark’s name in <i>d</i> bits instead of 12. The move is more noise. Step on to see
        it.
      </>
    ),
    question: {
      ask: "With d = 4 there are 16 marks. How far can a number move?",
      options: ["8", "104", "208"],
      answer: 1,
      because: "Marks are 3329 / 16 ≈ 208 apart, and a number goes to the nearer one.",
    },
    controls: ["operation"],
    opens: { picture: "operation", width: "4" },
  },
  {
    title: "Make it fail",
    notice: (
      <>
        A bit flips when its noise passes a quarter of the clock. ML-KEM-768 uses η = 2, and keeps
        10 bits of <i>u</i> and 4 of <i>v</i>. Raise the noise or compress harder until dots cross
        the line. The curve is computed; the steps beside it are counted from real encryptions.
      </>
    ),
    question: {
      ask: "With the standard’s settings, how often does a ciphertext fail?",
      options: ["1 in a million", "1 in 2⁶⁴", "1 in 2¹⁶⁵"],
      answer: 2,
      because: "FIPS 203 gives 2 to the −164.8. No one will ever see it, so it has to be computed.",
    },
    controls: ["settings"],
    opens: { picture: "failure", eta: "6", du: "10", dv: "4", count: "end" },
  },
];

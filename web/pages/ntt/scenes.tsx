import type { PageOf, Scenes } from "../../frame/page.ts";

export type Control =
  "size" | "input" | "direction" | "key" | "colour" | "lanes" | "picture" | "second";

/** Each length of polynomial has its own f and g, such as f16 and f256. */
type InputSetting = `${"f" | "g"}${number}` | "given" | "set" | "d" | "poly";
type CircuitSetting = "size" | "modulus" | "direction" | "lanes" | "mine";
type Setting = InputSetting | CircuitSetting | "picture" | "colour" | "pick" | "cell";
export type NttState = PageOf<typeof SCENES>;

/** tests/browser/ntt.spec.ts holds the simulation to the cycle counts in these texts. */
export const SCENES: Scenes<Control, Setting> = [
  {
    title: "Two numbers at a time",
    notice: (
      <>
        ML-KEM multiplies <i>polynomials</i>: lists of numbers that wrap round at a prime <i>q</i>,
        here 17. The number-theoretic transform (NTT) rewrites a list so that multiplying is cheap.
        Each crossing below is a <i>butterfly</i>, which mixes two numbers. Press play.
      </>
    ),
    question: {
      ask: "In layer 1, position 0 is mixed with position 8. Which is its partner in layer 3?",
      options: ["1", "2", "8", "15"],
      answer: 1,
      because: "The distance halves in each layer: 8, then 4, then 2.",
    },
    controls: ["input"],
    opens: { size: "toy", cycle: "9" },
  },
  {
    title: "Inside the pipeline",
    notice: (
      <>
        A butterfly takes eight clock cycles, but a new one can enter in every cycle. Three of the
        stages find a remainder without dividing by <i>q</i>: Montgomery’s trick is to add a
        multiple of <i>q</i> that makes the low bits zero, and then shift them away. Step with the
        arrow keys.
      </>
    ),
    question: {
      ask: "One butterfly takes 8 cycles. How long do the 8 butterflies of a layer take?",
      options: ["8 cycles", "15 cycles", "64 cycles"],
      answer: 1,
      because: "They overlap: the last enters 7 cycles after the first, and then needs its 8.",
    },
    controls: ["size", "input"],
    opens: { size: "toy", cycle: "4", picture: "pipeline" },
  },
  {
    title: "What one number depends on",
    notice: (
      <>
        This is the real size: 256 numbers modulo 3329, drawn as bars up or down from zero. Click
        one to see all that went into it. Its sources double with each layer, so one wrong butterfly
        spoils many results. ML-DSA’s larger q allows an eighth layer.
      </>
    ),
    question: {
      ask: "In ML-KEM, on how many of the 256 inputs does one output depend?",
      options: ["2", "14", "128", "256"],
      answer: 2,
      because: "Seven layers give 2⁷ = 128. Even and odd positions never meet.",
    },
    controls: ["size", "direction", "input"],
    opens: { size: "real", cycle: "end", pick: "3.100" },
  },
  {
    title: "A real secret key",
    notice: (
      <>
        The input is now one polynomial from a real ML-KEM key generation, which the Python model
        runs from the seed below. The <span className="secret">◆ secret s</span> and the{" "}
        <span className="noise">▲ noise e</span> are both tiny numbers. Play, and watch the scale of
        each strip.
      </>
    ),
    question: {
      ask: "The secret’s numbers lie between −2 and 2. What will its transform look like?",
      options: ["still tiny", "half tiny", "all sizes"],
      answer: 2,
      because: "Twiddles are large. Within a few layers the numbers fill the whole range.",
    },
    controls: ["key"],
    opens: { size: "real", cycle: "70" },
  },
  {
    title: "Memory in banks",
    notice: (
      <>
        A block of memory gives one number per cycle, and a butterfly needs two. So the numbers are
        dealt into <i>banks</i>, in a pattern that always puts partners in different ones. Follow
        any crossing: its two ends never share a colour.
      </>
    ),
    question: {
      ask: "In ML-KEM, would it work to put even positions in one bank and odd ones in the other?",
      options: ["yes", "in some layers", "never"],
      answer: 2,
      because:
        "Partners are an even distance apart. The RTL uses the parity of all the index’s bits.",
    },
    controls: ["size", "colour", "input"],
    opens: { size: "toy", cycle: "14", colour: "bank", picture: "banks" },
  },
  {
    title: "More butterflies",
    notice: (
      <>
        The 128 butterflies of a layer do not depend on each other, so more hardware can run them
        side by side, at the price of twice the banks for twice the butterflies. Each choice below
        is a different circuit. Then try the toy size, where the pipeline has to wait.
      </>
    ),
    question: {
      ask: "In ML-KEM, one butterfly unit takes 904 cycles. How many will four take?",
      options: ["226", "232", "452", "904"],
      answer: 1,
      because:
        "The 896 butterflies split four ways, into 224 cycles. Filling the pipeline still takes 8.",
    },
    controls: ["size", "lanes", "picture"],
    opens: { size: "real", cycle: "180", picture: "race" },
  },
  {
    title: "The payoff: multiplying",
    notice: (
      <>
        To multiply as at school, take every number of <i>f</i> times every number of <i>g</i>. Or
        transform both, multiply them in small pairs, and transform back. The answers are the same;
        the work is not. Click a result to see its terms, and then switch to the real size.
      </>
    ),
    question: {
      ask: "At real size, schoolbook needs 65,536 cycles on one multiplier. And by NTT?",
      options: ["about 300", "about 3,000", "about 30,000"],
      answer: 1,
      because: "In ML-KEM, three transforms of 904 cycles, and 136 for the pairs, make 2,848.",
    },
    controls: ["size", "lanes", "input", "second"],
    opens: { size: "toy", cycle: "end", pick: "5" },
  },
];

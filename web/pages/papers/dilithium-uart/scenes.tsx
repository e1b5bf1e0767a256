import type { Scenes } from "../../../frame/page.ts";
import { type SharedControl, sharedScenes } from "../scenes.tsx";

export const SCENES: Scenes<SharedControl | "kernel" | "serial"> = [
  {
    title: "Three kernels and a wire",
    notice: (
      <>
        Dang and Luc put three of Dilithium’s kernels on a Basys-3. A host does the rest, and
        reaches them over a UART: it writes a kernel’s inputs into memory, writes the start
        register, and reads the results back. This is one such call on our rebuild, at a very fast
        12.5 Mbaud.
      </>
    ),
    question: {
      ask: "ExpandA turns 32 bytes into a matrix. Even at this rate, what share of its call is the kernel?",
      options: ["most", "a tenth", "under 1%"],
      answer: 2,
      because:
        "Its answer is 43,008 bytes. A kernel that makes much from little is the worst to have far away.",
    },
    controls: ["kernel"],
    opens: { picture: "call", kernel: "shake", cycle: "kernel" },
  },
  {
    title: "Kernel, wire and host",
    notice: (
      <>
        The authors say that they lack a split of their times. Here is ours. Level 5’s three
        operations were simulated whole, bit by bit, at 12.5 Mbaud. A formula, which gives those
        runs to the cycle, scales the wire to any rate. Each mark below is one call.
      </>
    ),
    question: {
      ask: "At the paper’s example of 9600 baud, how long does a signature take?",
      options: ["milliseconds", "seconds", "minutes"],
      answer: 2,
      because: "That is 960 bytes a second, and well over 100,000 must cross.",
    },
    controls: ["operation", "serial", "seed"],
    opens: { picture: "split", call: "1" },
  },
  ...sharedScenes({
    flame: {
      ask: "ExpandA is key generation’s widest kernel. Does moving it to the board help?",
      options: ["yes", "not over this link"],
      answer: 1,
      because: "The flame graph shows what could be saved. What must cross decides whether it is.",
    },
    link: {
      ask: "Is there a baud rate at which the paper’s three kernels beat this laptop?",
      options: ["115200", "12M", "none"],
      answer: 2,
      because:
        "At 100 MHz, ExpandA alone takes longer than the laptop does. Try a slower processor and a DMA.",
    },
    costs: {
      ask: "At 9600 baud, make any cost here ten times larger. What happens to the total?",
      options: ["almost nothing", "it doubles"],
      answer: 0,
      because: "The wire is all but a few milliseconds of it, so the unknown host hardly matters.",
    },
    figures: {
      ask: "The paper signs in 2.695 ms. Which of ours comes nearest?",
      options: ["9600 baud", "12.5 Mbaud", "no wire at all"],
      answer: 2,
      because:
        "Any wire adds over 100 ms. The near match depends on our choice of host, so it proves little.",
    },
    puzzles: {
      ask: "How many bytes can 9600 baud carry in 2.695 ms?",
      options: ["under 3", "about 26", "about 2,600"],
      answer: 0,
      because: "A byte takes ten bits, or 1.04 ms.",
    },
  }),
];

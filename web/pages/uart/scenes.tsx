import type { PageOf, Scenes } from "../../frame/page.ts";

export type Control =
  "text" | "baud" | "mismatch" | "zoom" | "stride" | "job" | "usb" | "batch" | "software";

/** Each control has a parameter of its own name. */
type Setting = Control | "picture" | "row";
export type UartState = PageOf<typeof SCENES>;

export const SCENES: Scenes<Control, Setting> = [
  {
    title: "A byte on one wire",
    notice: (
      <>
        A UART is the serial link between a PC and a board: one wire each way, and no shared clock.
        The wire rests high. A low <i>start bit</i> tells the receiver to begin counting, and it
        then looks at the wire once in the middle of each bit. The <i>baud rate</i> is bits a
        second.
      </>
    ),
    question: {
      ask: "At 115,200 baud, how many bytes cross in a second?",
      options: ["11,520", "14,400", "115,200"],
      answer: 0,
      because: "A byte takes ten bits: its eight, a start bit and a stop bit.",
    },
    controls: ["text", "baud"],
    opens: { picture: "frame", cycle: "sample4" },
  },
  {
    title: "Two clocks that disagree",
    notice: (
      <>
        The receiver counts time with its own clock. If that runs fast or slow, each look lands a
        little further from the middle of its bit, until one lands on the wrong bit. Every start bit
        wipes the error out. Drag the receiver’s clock until bytes break.
      </>
    ),
    question: {
      ask: "How far can the clocks differ before bytes break?",
      options: ["about 0.5%", "about 5%", "about 25%"],
      answer: 1,
      because:
        "The last look is 9½ bits after the edge, and can be half a bit out: 0.5 / 9.5 ≈ 5%.",
    },
    controls: ["mismatch", "text"],
    opens: { picture: "mismatch", cycle: "end", mismatch: "2" },
  },
  {
    title: "Where the time goes",
    notice: (
      <>
        Now send a polynomial to a board, have it do one NTT, and send the result back. This is
        every clock cycle of that, to scale. The cursor is on the NTT. Zoom in, from polynomial to
        byte to bit to clock, until you can see it.
      </>
    ),
    question: {
      ask: "At 115,200 baud, what share of the round trip is spent computing?",
      options: ["about 10%", "about 1%", "about 0.01%"],
      answer: 2,
      because: "The NTT takes 904 cycles, and the trip about 6.7 million.",
    },
    controls: ["zoom", "stride", "baud"],
    opens: { picture: "trip", cycle: "ntt" },
  },
  {
    title: "The price of a trip",
    notice: (
      <>
        The simulation obeys a simple formula: ten bits a byte, each way, plus the computing. Here
        it is at each baud rate, for four things that you might ask of a board. Step down the rows.
        The scale follows, and the computing stays a sliver.
      </>
    ),
    question: {
      ask: "At 12 million baud, the fastest row, is the wire or the NTT the slower?",
      options: ["the wire", "about equal", "the NTT"],
      answer: 0,
      because: "768 bytes still take about 70 times as long as the NTT’s 9 µs.",
    },
    controls: ["job", "baud"],
    opens: { picture: "rates" },
  },
  {
    title: "USB makes you wait",
    notice: (
      <>
        A PC reaches the UART through a USB chip, which holds on to a reply in case more is coming:
        for 16&nbsp;ms, by default, on the common FTDI chips. That wait comes once for each trip,
        whatever its size. So send a <i>batch</i> of jobs at once, and they share it.
      </>
    ),
    question: {
      ask: "With a large enough batch, what does the time for each job approach?",
      options: ["zero", "the computing", "wire and computing"],
      answer: 2,
      because: "Batching shares out the wait, but every byte still has to cross.",
    },
    controls: ["job", "baud", "usb"],
    opens: { picture: "batches", baud: "3M" },
  },
  {
    title: "Is the board worth it?",
    notice: (
      <>
        A board helps only if the whole trip beats doing the job in software. The <i>break-even</i>{" "}
        rate is where the curve crosses the line. Compare the four jobs: the more work a byte brings
        with it, the sooner hardware wins.
      </>
    ),
    question: {
      ask: "The NTT block is 20 times as fast as this processor. Does sending it NTTs by UART pay?",
      options: ["at 115,200", "at 12 million", "at neither"],
      answer: 2,
      because: "It would take over 40 million baud. Send whole operations instead.",
    },
    controls: ["job", "usb", "batch", "software"],
    opens: { picture: "even", batch: "1000", row: "56" },
  },
];

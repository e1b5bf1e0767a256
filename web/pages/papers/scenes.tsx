// The five scenes that every paper's page ends with. Each paper brings its own questions.
import type { Question, Scene } from "../../frame/page.ts";
import type { SettingControl } from "./settings.tsx";

export type SharedControl = SettingControl | "set" | "seed" | "operation";

export function sharedScenes(
  questions: Record<"flame" | "link" | "costs" | "figures" | "puzzles", Question>,
): Scene<SharedControl>[] {
  return [
    {
      title: "Where the time goes",
      notice: (
        <>
          This <i>flame graph</i> is the real trace of one operation. Each box lies under the one
          that called it, and is as wide as its time in software. Click a kernel to move it into
          hardware, or back. <i>Amdahl’s bound</i> is the speed-up if all that you moved took no
          time.
        </>
      ),
      question: questions.flame,
      controls: ["set", "operation", "preset"],
      opens: { picture: "partition" },
    },
    {
      title: "The price of the link",
      notice: (
        <>
          A kernel in hardware must be sent its data, and the processor waits for the answer. γ is
          the share of such a call that is real work, and β the share of its time that is saved. A{" "}
          <i>batch</i> of operations shares each wait. Can you beat the paper, and still fit a
          board?
        </>
      ),
      question: questions.link,
      // The fields come last, so that a message under one covers no control.
      controls: ["sliders", "preset", "operation", "link", "baud", "latency"],
      opens: { picture: "partition" },
    },
    {
      title: "What software costs",
      notice: (
        <>
          We cannot run the paper’s processor, so software’s time comes from this table, and each
          line names its source. Every speed-up is only as good as these numbers. Put in your own,
          and the other scenes will use them.
        </>
      ),
      question: questions.costs,
      controls: ["set", "operation", "preset"],
      opens: { picture: "costs" },
    },
    {
      title: "Their figures and ours",
      notice: (
        <>
          Here is each figure that the paper published, beside the rebuild’s. <i>Simulated</i> ones
          are counted in our hardware. <i>Estimated</i> ones also rest on the cost table, a formula
          or Yosys. Choose a row to see why the two differ.
        </>
      ),
      question: questions.figures,
      controls: [],
      opens: { picture: "figures" },
    },
    {
      title: "Does it add up?",
      notice: (
        <>
          A paper’s numbers can be checked against each other, with no board at all: count the
          calls, or the bytes, and multiply. Where they disagree, there is something to learn, about
          the system or about the writing. Step through the questions.
        </>
      ),
      question: questions.puzzles,
      controls: [],
      opens: { picture: "puzzles" },
    },
  ];
}

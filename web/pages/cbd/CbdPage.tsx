import "./cbd.css";
import { useCallback } from "react";
import { parseBytes } from "../../../base/parse.ts";
import {
  runCbd,
  runReject,
  sourcesOf,
  timeSamplers,
} from "../../../kit/traces/sampling/samplers.ts";
import { Explorer } from "../../frame/Explorer.tsx";
import { type Page, useField, usePage } from "../../frame/page.ts";
import { steadyView } from "../../frame/shown.tsx";
import type { View } from "../../frame/view.ts";
import { loadModel } from "../../site/services.ts";
import { Choice } from "../../ui/Choice.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Field } from "../../ui/Field.tsx";
import { range } from "../../ui/format.ts";
import { Progress } from "../../ui/Progress.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { noiseView } from "./noise.tsx";
import { SCENES } from "./scenes.tsx";
import { rejectionView, rowsView, timesView } from "./uniform.tsx";

const MORE_REJECTION_ROWS = 5;
const TIMED_POLYNOMIALS = 200;

const parseSeed = (text: string) => parseBytes(text, "text", 64);
const parseData = (text: string) => parseBytes(text, "hex", 192);
const parseStream = (text: string) => parseBytes(text, "hex", 840);

export default function CbdPage() {
  const page = usePage(SCENES, ["seed"]);
  const picture = page.oneOf("picture", ["balance", "histogram", "rejection", "rows", "times"]);
  const eta = page.oneOf("eta", [2, 3]);
  const wanted = page.text("wanted") ? page.integer("wanted", 1, 256) : 256;
  const seed = useField(page, "seed", "pqlab", parseSeed);
  const data = useField(page, "data", "", parseData);
  const stream = useField(page, "stream", "", parseStream);

  const simulate = useCallback(
    async (signal: AbortSignal): Promise<(page: Page) => View> => {
      if (picture === "times") {
        const timings = await timeSamplers(loadModel, seed.value, TIMED_POLYNOMIALS, signal);
        return (page) => timesView(page, timings);
      }
      const sources = await sourcesOf(loadModel, seed.value);
      if (picture === "rejection") {
        const bytes = stream.value.length ? stream.value : sources.uniform();
        const run = await runReject(loadModel, bytes, wanted);
        return (page) => rejectionView(page, run, bytes);
      }
      const own = Uint8Array.from(range(64 * eta), (at) => data.value[at] ?? 0);
      const noise = await runCbd(loadModel, eta, data.value.length ? own : sources.noise(eta));
      if (picture !== "rows") return (page) => noiseView(page, noise, picture === "histogram");
      const reject = (n: number) => runReject(loadModel, sources.uniform(n), 256);
      const [first, others] = [
        await reject(0),
        await Promise.all(range(MORE_REJECTION_ROWS).map((at) => reject(at + 1))),
      ];
      return (page) => rowsView(page, noise, first, others);
    },
    [picture, eta, wanted, seed.value, data.value, stream.value],
  );
  const simulated = useAsync(simulate);

  // A new seed means its bytes are wanted, not the student's own.
  const onSeed = (text: string): void =>
    page.set({ seed: text, data: undefined, stream: undefined });
  const controls = {
    eta: (
      <Choice
        label="η"
        value={eta}
        options={[
          [2, "2"],
          [3, "3"],
        ]}
        onChange={(eta) => page.set({ eta })}
      />
    ),
    seed: <Field label="Seed" field={{ ...seed, onChange: onSeed }} />,
    data: (
      <Field label="Your own bytes" field={data} placeholder="hex, such as c7 01; the rest are 0" />
    ),
    stream: <Field label="Your own bytes" field={stream} placeholder="hex, such as 01 0d 00" />,
  };
  return (
    <Explorer
      name="CBD"
      page={page}
      controls={controls}
      view={steadyView(simulated, (viewOf) => viewOf(page))}
      status={
        simulated.pending ? <Progress text="Simulating…" /> : <Failure error={simulated.error} />
      }
    />
  );
}

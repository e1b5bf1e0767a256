import { useCallback } from "react";
import { parseBytes } from "../../../../base/parse.ts";
import { BLOCK_LABELS } from "../../../../kit/papers/kyber-meter/kernels.ts";
import { KYBER_METER } from "../../../../kit/papers/kyber-meter/paper.ts";
import { BLOCK_NAMES } from "../../../../kit/papers/kyber-meter/published.ts";
import { watchMeter } from "../../../../kit/papers/kyber-meter/watch.ts";
import { Explorer } from "../../../frame/Explorer.tsx";
import { useField } from "../../../frame/page.ts";
import { loadModel } from "../../../site/services.ts";
import { Choice } from "../../../ui/Choice.tsx";
import { Failure } from "../../../ui/Failure.tsx";
import { Field } from "../../../ui/Field.tsx";
import { useAsync } from "../../../ui/useAsync.ts";
import { usePaper } from "../usePaper.tsx";
import { machineView } from "./machine.tsx";
import { SCENES } from "./scenes.tsx";
import { storyView } from "./story.tsx";

const MAX_READING_BYTES = 200;
const parseReading = (text: string) => parseBytes(text, "text", MAX_READING_BYTES);

export default function MeterPage() {
  const { page, study, controls, status, view } = usePaper(KYBER_METER, SCENES, ["reading"]);
  const { picture } = page.scene.opens;
  const reading = useField(page, "reading", "07:15, 2.4 kW", parseReading, picture === "story");
  const block = page.oneOf("block", ["ntt", ...BLOCK_NAMES]);
  const k = 2 + KYBER_METER.sets.indexOf(page.oneOf("set", KYBER_METER.sets));
  const watch = useCallback(() => watchMeter(loadModel, block, k), [block, k]);
  const { value: call, error } = useAsync(picture === "machine" ? watch : undefined);
  function ownView() {
    if (picture === "story") return study && storyView(page, study.run, reading.value);
    if (picture === "machine") return call && machineView(page, call);
    return undefined;
  }
  return (
    <Explorer
      name={KYBER_METER.name}
      page={page}
      controls={{
        ...controls,
        reading: <Field label="Reading" field={reading} />,
        block: (
          <Choice
            label="Block"
            hideLabel
            value={block}
            options={BLOCK_NAMES.map((name) => [name, BLOCK_LABELS[name]])}
            onChange={(next) => page.set({ block: next })}
          />
        ),
      }}
      view={view ?? ownView()}
      status={error ? <Failure error={error} /> : status}
    />
  );
}

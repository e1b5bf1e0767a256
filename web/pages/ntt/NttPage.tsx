import { Explorer } from "../../frame/Explorer.tsx";
import { usePage } from "../../frame/page.ts";
import { useMine } from "../../mine/useMine.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { PythonProgress } from "../../ui/Progress.tsx";
import { controlsOf } from "./controls.tsx";
import { OWN_INPUTS, useInputs } from "./inputs.ts";
import { useMineView } from "./mine.tsx";
import { useProductView } from "./product.tsx";
import { SCENES } from "./scenes.tsx";
import { useTransformView } from "./transform.tsx";

export default function NttPage() {
  const page = usePage(SCENES, OWN_INPUTS);
  // The scenes that draw a whole transform at real size, and nothing of our own pipeline.
  const isOffered = page.scene.opens.size === "real" && !page.scene.opens.picture;
  const mine = useMine(page, (kind) => kind !== "keccak-round", isOffered);
  const inputs = useInputs(page, mine.isOn);
  const { multiplies } = inputs;
  const waitsForKey = inputs.fromKey && !inputs.key.chosen;
  const transform = useTransformView(page, inputs, !multiplies && !waitsForKey && !mine.isOn);
  const product = useProductView(page, inputs, multiplies);
  const own = useMineView(page, inputs, waitsForKey ? undefined : mine.block);
  const ours = multiplies ? product : transform;
  const { view, error = inputs.key.error } = mine.isOn ? own : ours;
  return (
    <Explorer
      name="NTT"
      page={page}
      controls={{ ...controlsOf(page, inputs), ...(mine.isOn && { size: null, direction: null }) }}
      whose={mine.control}
      view={view}
      status={
        mine.status ||
        (inputs.key.pending ? (
          <PythonProgress doing="Generating a key…" />
        ) : (
          <Failure error={error} />
        ))
      }
    />
  );
}

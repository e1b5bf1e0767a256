import { Explorer } from "../../explorer/Explorer.tsx";
import { usePage } from "../../explorer/page.ts";
import { Failure } from "../../ui/Failure.tsx";
import { PythonProgress } from "../../ui/Progress.tsx";
import { controlsOf } from "./controls.tsx";
import { OWN_INPUTS, useInputs } from "./inputs.ts";
import { useProductView } from "./product.tsx";
import { SCENES } from "./scenes.tsx";
import { useTransformView } from "./transform.tsx";

export default function NttPage() {
  const page = usePage(SCENES, OWN_INPUTS);
  const inputs = useInputs(page);
  const multiplies = page.scene.controls.includes("second");
  const waitsForKey = inputs.fromKey && !inputs.key.chosen;
  const transform = useTransformView(page, inputs, !multiplies && !waitsForKey);
  const product = useProductView(page, inputs, multiplies);
  const { view, error = inputs.key.error } = multiplies ? product : transform;
  return (
    <Explorer
      name="NTT"
      page={page}
      controls={controlsOf(page, inputs)}
      view={view}
      status={
        inputs.key.pending ? (
          <PythonProgress doing="Generating a key…" />
        ) : (
          <Failure error={error} />
        )
      }
    />
  );
}

import { Fragment, type ReactNode } from "react";
import { LANE_COUNTS } from "../../../kit/explorers/ntt/run.ts";
import { PARAMETER_SETS } from "../../../kit/model/model.ts";
import { toHex } from "../../../wasm/hex.ts";
import type { Page } from "../../explorer/page.ts";
import { Choice } from "../../ui/Choice.tsx";
import { Field } from "../../ui/Field.tsx";
import type { Inputs } from "./inputs.ts";
import type { Control, NttScene } from "./scenes.tsx";

interface Props {
  page: Page<NttScene>;
  inputs: Inputs;
}

function KeyControls({ page, inputs: { key } }: Props) {
  const freshSeed = (): string => toHex(crypto.getRandomValues(new Uint8Array(32)));
  return (
    <>
      <select
        aria-label="Parameter set"
        value={key.set}
        onChange={({ target }) => page.set({ set: target.value })}
      >
        {PARAMETER_SETS.map((set) => (
          <option key={set}>{set}</option>
        ))}
      </select>
      <select
        aria-label="Polynomial"
        value={key.chosen?.name ?? ""}
        onChange={({ target }) => page.set({ poly: target.value })}
      >
        {key.polynomials.map(({ name, role }) => (
          <option key={name} value={name}>
            {role} {name[0]}[{name[1]}]
          </option>
        ))}
      </select>
      <Field label="Seed d" field={key.seed} />
      <button type="button" className="button" onClick={() => key.seed.onChange(freshSeed())}>
        New seed
      </button>
    </>
  );
}

export function Controls({ page, inputs }: Props) {
  const { set, scene } = page;
  const controls: Record<Control, ReactNode> = {
    size: (
      <Choice
        label="Size"
        hideLabel
        value={inputs.size}
        options={[
          ["toy", "toy"],
          ["real", "real"],
        ]}
        onChange={(size) => set({ size })}
      />
    ),
    direction: (
      <Choice
        label="Direction"
        hideLabel
        value={inputs.inverse ? "inverse" : "forward"}
        options={[
          ["forward", "forward"],
          ["inverse", "inverse"],
        ]}
        onChange={(direction) => set({ direction })}
      />
    ),
    colour: (
      <Choice
        label="Colour by"
        value={inputs.byBank ? "bank" : "value"}
        options={[
          ["value", "value"],
          ["bank", "bank"],
        ]}
        onChange={(colour) => set({ colour })}
      />
    ),
    lanes: (
      <Choice
        label="Butterflies"
        value={inputs.lanes}
        options={LANE_COUNTS.map((lanes) => [lanes, String(lanes)])}
        onChange={(lanes) => set({ lanes })}
      />
    ),
    picture: (
      <Choice
        label="Show"
        value={inputs.picture}
        options={[
          ["race", "cycles"],
          ["pipeline", "pipeline"],
          ["banks", "banks"],
        ]}
        onChange={(picture) => set({ picture, colour: picture === "banks" ? "bank" : undefined })}
      />
    ),
    input: (
      <Field label={scene.controls.includes("second") ? "f" : "Your own input"} field={inputs.f} />
    ),
    second: <Field label="g" field={inputs.g} />,
    key: <KeyControls page={page} inputs={inputs} />,
  };
  return scene.controls.map((name) => <Fragment key={name}>{controls[name]}</Fragment>);
}

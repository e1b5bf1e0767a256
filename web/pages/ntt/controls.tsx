import type { ReactNode } from "react";
import { LANE_COUNTS, SIZES } from "../../../kit/traces/ntt/transform.ts";
import { SeedField, SetSelect } from "../../frame/seeds.tsx";
import { Choice } from "../../ui/Choice.tsx";
import { Field } from "../../ui/Field.tsx";
import type { Inputs } from "./inputs.ts";
import type { Control, NttState } from "./scenes.tsx";

interface Props {
  page: NttState;
  inputs: Inputs;
}

function KeyControls({ page, inputs: { key } }: Props) {
  return (
    <>
      <SetSelect page={page} />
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
      <SeedField name="d" field={key.seed} />
    </>
  );
}

export function controlsOf(page: NttState, inputs: Inputs): Record<Control, ReactNode> {
  const { set, scene } = page;
  const prefix = inputs.transformed ? "NTT of " : "";
  return {
    size: (
      <>
        <Choice
          label="Size"
          hideLabel
          value={inputs.size === "toy" ? "toy" : "real"}
          options={[
            ["toy", "toy"],
            ["real", "real"],
          ]}
          onChange={(size) => set({ size })}
        />
        {inputs.size !== "toy" && (
          <select
            aria-label="Modulus"
            value={SIZES[inputs.size].q}
            onChange={({ target }) => set({ modulus: target.value })}
          >
            <option value={SIZES.real.q}>ML-KEM’s q</option>
            <option value={SIZES.dsa.q}>ML-DSA’s q</option>
          </select>
        )}
      </>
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
      <Field
        label={scene.controls.includes("second") ? `${prefix}f` : "Your own input"}
        field={inputs.f}
      />
    ),
    second: <Field label={`${prefix}g`} field={inputs.g} />,
    key: <KeyControls page={page} inputs={inputs} />,
  };
}

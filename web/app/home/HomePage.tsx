import "./home.css";
import { clamp } from "es-toolkit";
import { useState } from "react";
import { parsePolynomial } from "../../../base/polynomial.ts";
import { type NttRun, runTransform, SIZES } from "../../../kit/traces/ntt/transform.ts";
import { usePlayback } from "../../frame/cursor.ts";
import type { Cell } from "../../pages/ntt/cells.ts";
import { EXAMPLES } from "../../pages/ntt/examples.ts";
import { Loom } from "../../pages/ntt/Loom.tsx";
import { loadModel } from "../../site/services.ts";
import { Failure } from "../../ui/Failure.tsx";
import { Slider } from "../../ui/Slider.tsx";
import { StartStop } from "../../ui/StartStop.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { tourLink } from "../Tour.tsx";

const CYCLES_A_SECOND = 120;
const WAYS_IN = [
  {
    href: tourLink(),
    name: "The ten-minute tour",
    blurb: "From a secret hidden in noise to a circuit on a board. You only guess and press keys.",
  },
  {
    href: "#/labs?track=module",
    name: "The four-lab module",
    blurb:
      "Encrypt with noise, write the NTT, build its butterfly in Verilog, and time it on a board.",
  },
  {
    href: "#/labs?track=term",
    name: "The full term",
    blurb:
      "Fourteen weeks of notes, lectures and graded labs, from no lattices to a design of your own.",
  },
];

const simulate = () =>
  runTransform(loadModel, {
    size: "real",
    lanes: 1,
    f: parsePolynomial(EXAMPLES.real.f, SIZES.real),
    inverse: false,
  });

function Hero({ run }: { run: NttRun }) {
  const [picked, setPicked] = useState<Cell | undefined>(run.strips.at(-1)?.[run.n / 2 + 24]);
  const [cycle, setCycle] = useState(run.cycles);
  const moveTo = (to: number): void => setCycle(clamp(to, 0, run.cycles));
  const playback = usePlayback({ position: cycle, last: run.cycles, moveTo }, CYCLES_A_SECOND, 0);
  return (
    <>
      <div className="button-row">
        <StartStop
          look="primary"
          isRunning={playback.direction !== 0}
          startLabel="Run the circuit"
          stopLabel="Pause"
          onStart={() => playback.toggle(1)}
          onStop={() => playback.toggle(1)}
        />
        <Slider
          label="Clock cycle"
          wide
          value={cycle}
          min={0}
          max={run.cycles}
          onChange={playback.seek}
        />
      </div>
      <Loom
        run={run}
        cycle={cycle}
        tone="public"
        picked={cycle < run.cycles ? undefined : picked}
        onPick={(cell) => {
          playback.seek(run.cycles);
          setPicked(cell);
        }}
      />
      <figcaption className="caption">
        ML-KEM’s transform, simulated in this tab from its SystemVerilog: {run.cycles} clock cycles.
        Click a number to see what it depends on.
      </figcaption>
    </>
  );
}

export default function HomePage() {
  const { value: run, error } = useAsync(simulate);
  return (
    <div className="home">
      <div className="home-words">
        <h1>Post-quantum cryptography, one clock cycle at a time</h1>
        <p className="prose">
          ML-KEM (Kyber) agrees on keys, and ML-DSA (Dilithium) signs, in ways that a quantum
          computer is not expected to break. Take them apart on real hardware designs, and build
          pieces yourself. You need no lattices, and nothing to install.
        </p>
        <p className="prose">
          <a href="#/core">See how good it can get</a>: one small coprocessor does both standards.
        </p>
      </div>
      <figure className="home-picture panel">
        {run && <Hero run={run} />}
        <Failure error={error} />
      </figure>
      <ul className="cards ways-in" aria-label="Three ways in">
        {WAYS_IN.map(({ href, name, blurb }) => (
          <li key={href}>
            <a className="card" href={href}>
              <h2>{name} →</h2>
              <p>{blurb}</p>
            </a>
          </li>
        ))}
      </ul>
      <p className="caption home-warning">
        pqlab is for teaching. Its code must not protect real secrets.
      </p>
    </div>
  );
}

import { uniq } from "es-toolkit";
import { useMemo, useState } from "react";
import type { Diagnostic } from "../../../base/diagnostic.ts";
import { freshSeed } from "../../../base/fingerprint.ts";
import { type Simulation, simulate } from "../../../kit/simulate/simulate.ts";
import { SpareSandbox } from "../../../wasm/python/spare.ts";
import { Sources } from "../../../wasm/yosys/sources.ts";
import { address, changeParameters } from "../../site/address.ts";
import { platform } from "../../site/services.ts";
import { useStore } from "../../site/store.ts";
import { tools } from "../../site/tools.ts";
import { Select } from "../../ui/Select.tsx";
import { CostPanel } from "../../workbench/CostPanel.tsx";
import { Frame } from "../../workbench/Frame.tsx";
import { type Shared, useRunIfShared } from "../../workbench/shared.ts";
import { type DesignInputs, useRun } from "../../workbench/useRun.ts";
import { useWork } from "../../workbench/useWork.ts";
import { WithHelpLink } from "../../workbench/WithHelpLink.tsx";
import { STARTER } from "./starter.ts";
import { Tests } from "./Tests.tsx";

const SUBJECT = { id: "playground", starter: STARTER };
const NO_PROOF = "nothing";
const spare = new SpareSandbox(platform, { withCocotb: true });

function warm(): void {
  spare.prepare();
  // A failure to load is reported when Run is pressed, which tries again.
  tools.start().catch(() => {});
}
const cool = (): void => spare.release();

function Words({ top, against, modules }: { top: string; against: string; modules: string[] }) {
  return (
    <div className="handout prose">
      <h1>Playground</h1>
      <p>Any Verilog or SystemVerilog, under any cocotb 2 test. It all runs in this tab.</p>
      <p className="button-row control">
        Top module{" "}
        <Select
          label="Top module"
          value={top}
          options={modules}
          onChange={(name) => changeParameters({ top: name })}
        />
      </p>
      <p className="button-row control">
        Prove it equal to
        <Select
          label="Prove it equal to"
          value={against}
          options={[NO_PROOF, ...modules.filter((name) => name !== top)]}
          onChange={(name) => changeParameters({ prove: name })}
        />
      </p>
      <ul>
        <li>
          Add modules, packages, tests and <code>$readmemh</code> data under Files.
        </li>
        <li>Registers and inputs start with random bits, so a missing reset shows.</li>
        <li>
          Tests may import the model: <code>from pqlab import keccak</code>.
        </li>
        <li>A proof needs two combinational modules with the same ports.</li>
      </ul>
    </div>
  );
}

/** The waveform has a column for each distinct time. This is the one in which a test first failed. */
function firstFailedColumn({ tests, waves }: Simulation): number {
  const failedAt = tests.find(({ outcome }) => outcome === "failed")?.time ?? 0;
  const times = [...new Set(waves?.frames.times)];
  return Math.max(
    0,
    times.findLastIndex((time) => time <= failedAt),
  );
}

function Playground({ shared }: { shared?: Shared }) {
  const work = useWork(SUBJECT, shared?.files);
  const { parameters } = useStore(address);
  const [cycle, setCycle] = useState(shared?.cycle);
  const { modules, tops } = useMemo(() => {
    const sources = new Sources(work.files);
    return { modules: uniq(sources.modules()), tops: sources.topModules() };
  }, [work.files]);
  const top = modules.find((name) => name === parameters.top) ?? tops[0] ?? modules[0] ?? "top";
  const against = modules.find((name) => name === parameters.prove && name !== top) ?? NO_PROOF;
  const { run, start, stop } = useRun<DesignInputs, Simulation | undefined>(
    { files: work.files, top },
    { nothing: undefined, warm, cool },
  );

  function onRun(): void {
    const { files } = work.current();
    work.keep("Run");
    void start({ files, top }, async (signal, update) => {
      const request = { files, top, seed: shared?.seed ?? freshSeed() };
      const result = await simulate({ platform, tools, sandbox: spare.take() }, request, signal);
      update(() => result);
    });
  }
  useRunIfShared(shared, onRun);

  const { latest, inputs, isStale } = run;
  const failures = latest?.tests.filter(({ outcome }) => outcome === "failed") ?? [];
  const failedAt = useMemo(() => (latest ? firstFailedColumn(latest) : 0), [latest]);
  const marks = [
    ...(latest?.diagnostics ?? []),
    ...failures.map((test): Diagnostic => ({ ...test, severity: "error", kind: "other" })),
  ];
  const source = latest?.waves && inputs;
  return (
    <Frame
      words={{ title: "About", content: <Words top={top} against={against} modules={modules} /> }}
      code={{
        work,
        marks,
        moment: { seed: latest?.seed, cycle },
        isRunning: run.state === "running",
        onStop: stop,
        onRun() {
          setCycle(undefined);
          onRun();
        },
      }}
      results={{
        title: "Tests",
        render: (goTo) => (
          <Tests run={run} goTo={goTo}>
            {source && (
              <CostPanel
                source={source}
                specification={against === NO_PROOF ? undefined : { ...source, top: against }}
                isWorthIt={false}
                goTo={goTo}
              />
            )}
          </Tests>
        ),
      }}
      isStale={isStale}
      output={latest?.output}
      hardware={{
        diagnostics: latest?.diagnostics ?? [],
        waves: latest?.waves,
        title: inputs?.top,
        cycle: cycle ?? failedAt,
        onCycle: setCycle,
      }}
    />
  );
}

export default function PlaygroundPage() {
  return <WithHelpLink Bench={Playground} />;
}

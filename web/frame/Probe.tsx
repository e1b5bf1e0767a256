// Any number that came from a signal can be selected, to see that signal and its line of RTL.
import { createContext, type ReactNode, use, useState } from "react";
import { findSourceLine, type Probe } from "../../kit/traces/probe.ts";
import type { ModelInfo } from "../../wasm/platform.ts";
import type { Level, Recording } from "../../wasm/recording.ts";
import { Button } from "../ui/Button.tsx";
import { showLevel } from "../ui/format.ts";

export const SelectProbe = createContext<(probe: Probe<Level>) => void>(() => {});

/** A selection belongs to its recording, and is not shown once another has been simulated. */
export function useSelectedProbe(recording?: Recording) {
  const [selected, setSelected] = useState<{ probe?: Probe<Level>; of?: Recording }>({});
  return {
    probe: selected.of === recording ? selected.probe : undefined,
    select: (probe?: Probe<Level>): void => setSelected({ probe, of: recording }),
  };
}

export function Num({ of, children }: { of: Probe<Level>; children?: ReactNode }) {
  const select = use(SelectProbe);
  return (
    <button type="button" className="num" title={of.signal} onClick={() => select(of)}>
      {children ?? showLevel(of.value)}
    </button>
  );
}

interface Props {
  probe: Probe<Level>;
  info: ModelInfo;
  onShow(): void;
  onClose(): void;
}

export function ProbeCard({ probe: { signal, cycle, value }, info, onShow, onClose }: Props) {
  const source = findSourceLine(info, signal);
  return (
    <section className="probe-card" aria-label="Signal" aria-live="polite">
      <p>
        <code>{signal}</code> holds <b className="mono">{showLevel(value)}</b> in cycle {cycle}.
      </p>
      {source && (
        <>
          <p className="caption">
            {source.file}, line {source.line}
          </p>
          <pre>{source.text}</pre>
        </>
      )}
      <div>
        <Button onClick={onShow}>Show in the waveform</Button>
        <Button look="quiet" onClick={onClose}>
          Close
        </Button>
      </div>
    </section>
  );
}

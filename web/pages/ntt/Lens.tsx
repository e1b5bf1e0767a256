import { sumBy } from "es-toolkit";
import { plural } from "../../../base/format.ts";
import { coneOf } from "../../../kit/traces/ntt/queries.ts";
import {
  type Butterfly,
  type Cell,
  type NttRun,
  WRITE_STAGE,
} from "../../../kit/traces/ntt/transform.ts";
import { Num } from "../../frame/Probe.tsx";
import { signed } from "../../ui/format.ts";
import { STAGES } from "./Pipeline.tsx";

const NEIGHBOURS = 16;

function Arithmetic({ run: { q, inverse }, butterfly }: { run: NttRun; butterfly: Butterfly }) {
  const { a, b, t, zeta, kept, factor, outA, outB, indices } = butterfly;
  const wrapped = (raw: number) => (raw >= 0 && raw < q ? "=" : `= ${signed(raw)} ≡`);
  return (
    <dl className="sums">
      <dt>It reads</dt>
      <dd>
        a = <Num of={a} />, b = <Num of={b} />
      </dd>
      {inverse ? (
        <>
          <dt>Twiddle</dt>
          <dd>
            t = {zeta} × <Num of={factor}>(b − a)</Num> ≡ <Num of={t} />
          </dd>
          <dt>New [{indices[0]}]</dt>
          <dd>
            <Num of={kept}>(a + b)</Num> / 2 ≡ <Num of={outA} />
          </dd>
          <dt>New [{indices[1]}]</dt>
          <dd>
            t / 2 ≡ <Num of={outB} />
          </dd>
        </>
      ) : (
        <>
          <dt>Twiddle</dt>
          <dd>
            t = {zeta} × b {wrapped(zeta * b.value)} <Num of={t} />
          </dd>
          <dt>New [{indices[0]}]</dt>
          <dd>
            a + t {wrapped(a.value + t.value)} <Num of={outA} />
          </dd>
          <dt>New [{indices[1]}]</dt>
          <dd>
            a − t {wrapped(a.value - t.value)} <Num of={outB} />
          </dd>
        </>
      )}
    </dl>
  );
}

interface Props {
  run: NttRun;
  cycle: number;
  focus?: Butterfly;
  picked?: Cell;
  byStage: boolean;
  onPick(cell?: Cell): void;
  onCycle(cycle: number): void;
}

function Neighbours({ run, cycle, around, onPick }: Props & { around: Cell }) {
  const first = around.index - (around.index % NEIGHBOURS);
  const cells = run.strips[around.layer]?.slice(first, first + NEIGHBOURS) ?? [];
  return (
    <div>
      <p className="caption">
        {around.layer ? `Layer ${around.layer}` : "Input"}, positions {first} to{" "}
        {first + NEIGHBOURS - 1}
      </p>
      <div className={run.q > 10_000 ? "neighbours long mono" : "neighbours mono"}>
        {cells.map((cell) => (
          <button
            key={cell.index}
            type="button"
            title={`Position ${cell.index}`}
            aria-current={cell === around || undefined}
            onClick={() => onPick(cell)}
          >
            {cell.ready <= cycle ? cell.value : "·"}
          </button>
        ))}
      </div>
    </div>
  );
}

function Selection({ run, cell, onPick }: { run: NttRun; cell: Cell; onPick(): void }) {
  const cone = coneOf(run, cell);
  const butterflies = sumBy(cone.slice(1), (strip) => strip.size);
  return (
    <p>
      <b>
        Position {cell.index} of {cell.layer ? `layer ${cell.layer}` : "the input"}
      </b>{" "}
      {cell.layer
        ? `depends on ${plural(cone[0]?.size ?? 0, "input")}, through ${plural(butterflies, "butterfly", "butterflies")}.`
        : `is ${cell.value}.`}{" "}
      It lives in bank {cell.bank}, row {cell.row}.{" "}
      <button type="button" className="num" onClick={() => onPick()}>
        Clear
      </button>
    </p>
  );
}

export function Lens(props: Props) {
  const { run, cycle, focus, picked, byStage, onPick, onCycle } = props;
  const around = picked ?? (focus && run.strips[focus.layer]?.[focus.indices[0]]);
  const stage = byStage && focus ? STAGES[cycle - focus.issued] : undefined;
  return (
    <>
      {picked && <Selection run={run} cell={picked} onPick={onPick} />}
      {!picked && !focus && (
        <p>The input is in memory. The first results are written in cycle {1 + WRITE_STAGE}.</p>
      )}
      {focus && (
        <>
          <h2 className="heading">
            Butterfly {focus.indices.join(" & ")} of layer {focus.layer},{" "}
            <button
              type="button"
              className="num"
              title="Go to its first cycle"
              onClick={() => onCycle(focus.issued)}
            >
              cycles {focus.issued} to {focus.issued + WRITE_STAGE}
            </button>
          </h2>
          <Arithmetic run={run} butterfly={focus} />
        </>
      )}
      {stage && (
        <p>
          <b>{stage.name}.</b> {stage.why}
        </p>
      )}
      {run.n > NEIGHBOURS && around && !byStage ? (
        <Neighbours {...props} around={around} />
      ) : (
        <p className="caption">
          ≡ means equal once multiples of q = {run.q} are taken away.{" "}
          {byStage
            ? `R = ${run.r}, and ${run.negatedInverse} is −1/q modulo R.`
            : "The twiddle is a fixed multiplier. Select a bold number to see its signal."}
        </p>
      )}
    </>
  );
}

// FIPS 203's Algorithms 9 and 10, with their line numbers, tied to the pipeline's stages.
import {
  type Butterfly,
  type NttRun,
  SIZES,
  WRITE_STAGE,
} from "../../../kit/traces/ntt/transform.ts";
import { Algorithm, type Line } from "../../frame/Algorithm.tsx";

const COPY = 1;
const FIRST_TWIDDLE = 2;
const LAYER_LOOP = 3;
const BLOCK_LOOP = 4;
const TWIDDLE = 5;
const NEXT_TWIDDLE = 6;
const PAIR_LOOP = 7;
const RETURN = 14;
const BODY = [8, 9, 10];

/** The lines that each stage carries out. */
const LINES_BY_STAGE = {
  forward: [[7], [5], [8], [8], [8], [8], [9, 10], [9, 10]],
  inverse: [[7], [8, 9], [10], [10], [10], [10], [14], [9, 10]],
};

function linesOf({ n, inverse, strips }: NttRun, focus?: Butterfly): Line[] {
  const layers = strips.length - 1;
  const shortest = n >> layers;
  const note = (text: (butterfly: Butterfly) => string) => focus && text(focus);
  const t = note((b) => `${(inverse ? b.a : b.t).value}`);
  const top = note((b) => `${b.outA.value}`);
  const bottom = note((b) => `${b.outB.value}`);
  const body = inverse
    ? [
        { text: "t ← f[j]", note: t },
        { text: "f[j] ← t + f[j + len]" },
        { text: "f[j + len] ← zeta · (f[j + len] − t)" },
      ]
    : [
        { text: "t ← zeta · f[j + len]", note: t },
        { text: "f[j + len] ← f[j] − t", note: bottom },
        { text: "f[j] ← f[j] + t", note: top },
      ];
  return [
    { number: COPY, depth: 0, text: "f ← the input" },
    { number: FIRST_TWIDDLE, depth: 0, text: `i ← ${inverse ? 2 ** layers - 1 : 1}` },
    {
      number: LAYER_LOOP,
      depth: 0,
      text: inverse
        ? `for len = ${shortest}, ${2 * shortest}, …, ${n / 2}`
        : `for len = ${n / 2}, ${n / 4}, …, ${shortest}`,
      note: note((b) => `len = ${b.len.value}`),
    },
    {
      number: BLOCK_LOOP,
      depth: 1,
      text: "for start = 0, 2·len, …",
      note: note((b) => `start = ${b.j.value - (b.j.value % b.len.value)}`),
    },
    {
      number: TWIDDLE,
      depth: 2,
      text: (
        <>
          zeta ← ζ<sup>BitRev{layers}(i)</sup>
        </>
      ),
      note: note((b) => `zeta = ${b.zeta}`),
    },
    {
      number: NEXT_TWIDDLE,
      depth: 2,
      text: `i ← i ${inverse ? "−" : "+"} 1`,
      note: note((b) => `i was ${b.zetaIndex.value}`),
    },
    {
      number: PAIR_LOOP,
      depth: 2,
      text: "for j = start, …, start + len − 1",
      note: note((b) => `j = ${b.j.value}`),
    },
    ...body.map((line, at) => ({ ...line, number: PAIR_LOOP + 1 + at, depth: 3 })),
    {
      number: RETURN,
      depth: 0,
      text: inverse ? `return f / ${2 ** layers}` : "return f",
      note: inverse ? "halved in each layer" : undefined,
    },
  ];
}

interface Props {
  run: NttRun;
  cycle: number;
  focus?: Butterfly;
  /** Whether the cursor follows `focus` through its stages, or shows it once it has finished. */
  byStage: boolean;
  onCycle(cycle: number): void;
}

function currentLines({ run, cycle, focus, byStage }: Props): number[] {
  if (cycle === 0) return [COPY, FIRST_TWIDDLE];
  if (cycle === run.cycles) return [RETURN];
  const stage = cycle - (focus?.issued ?? cycle);
  if (byStage) return LINES_BY_STAGE[run.inverse ? "inverse" : "forward"][stage] ?? [];
  return focus && stage > WRITE_STAGE ? BODY : [PAIR_LOOP];
}

/** The next cycle in which a line runs, going round at the end. */
function cycleOf(line: number, { run, cycle, focus, byStage }: Props): number {
  if (line <= FIRST_TWIDDLE) return 0;
  if (line === RETURN) return run.cycles;
  const stage = LINES_BY_STAGE[run.inverse ? "inverse" : "forward"].findIndex((lines) =>
    lines.includes(line),
  );
  if (byStage && focus && stage >= 0) return focus.issued + stage;
  const starts = run.butterflies
    .filter(({ j, len }) =>
      line === LAYER_LOOP ? j.value === 0 : line >= PAIR_LOOP || j.value % len.value === 0,
    )
    .map(({ issued }) => issued + (byStage ? 0 : WRITE_STAGE + 1));
  return starts.find((start) => start > cycle) ?? starts[0] ?? 0;
}

function titleOf({ n, q, inverse, info }: NttRun): string {
  const algorithm = inverse ? "Inverse NTT, FIPS 203 Algorithm 10" : "NTT, FIPS 203 Algorithm 9";
  let departure = "";
  if (n < 256) departure = " at toy size";
  else if (q === SIZES.dsa.q) departure = ` and one more layer, as FIPS 204’s ${inverse ? 42 : 41}`;
  return `${algorithm}${departure}, ζ = ${info.parameters.Zeta}`;
}

export function Steps(props: Props) {
  const { run, focus, onCycle } = props;

  return (
    <Algorithm
      title={titleOf(run)}
      lines={linesOf(run, focus)}
      current={currentLines(props)}
      onPick={(line) => onCycle(cycleOf(Number(line), props))}
    />
  );
}

// What a partition comes to: its totals, each kernel's gain, and its area.

import { count, duration, percent, rounded } from "../../../base/format.ts";
import { BOARDS, RESOURCE_KEYS } from "../../../kit/design/boards.ts";
import { resourceLabel } from "../../../kit/papers/area.ts";
import type { Paper } from "../../../kit/papers/paper.ts";
import type { Partition } from "../../../kit/papers/partition.ts";
import type { Area } from "../../../wasm/yosys/synthesis.ts";
import { brief } from "../../ui/format.ts";
import type { Chosen } from "./settings.tsx";

/** A saving of −900% reads better as ten times slower. */
const saving = (share: number): string =>
  share < -9 ? `${brief(1 - share)}× slower` : percent(share);

function working(share: number | undefined): string {
  if (share === undefined) return "";
  return share < 0.001 ? "<0.1%" : percent(share);
}

/** The three papers' boards, by the names that they use. */
const PAPERS_BOARDS = {
  "Basys-3": BOARDS.basys3,
  MicroZed: BOARDS.microzed,
  Zedboard: BOARDS.zedboard,
};

export function Headline({
  result: { allSoftware, seconds, speedUp, amdahl, alpha },
}: {
  result: Partition;
}) {
  const figures = {
    "All in software": duration(allSoftware),
    "Your choice": duration(seconds),
    "Speed-up": `${rounded(speedUp)}×`,
    "Amdahl’s bound": Number.isFinite(amdahl) ? `${rounded(amdahl)}×` : "none",
    "Time saved, α": saving(alpha),
  };
  return (
    <dl className="headline">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt className="caption">{name}</dt>
          <dd className={name === "Speed-up" && speedUp < 1 ? "wrong" : undefined}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Kernels({
  paper,
  result,
  chosen,
}: {
  paper: Paper;
  result: Partition;
  chosen: Chosen;
}) {
  return (
    <table className="compact">
      <thead>
        <tr>
          <th scope="col">In hardware</th>
          <th scope="col">calls</th>
          <th scope="col">software</th>
          <th scope="col" title="The share of its time that hardware would save">
            saved, β
          </th>
          <th scope="col" title="The share of a hardware call that is work, not transfer">
            work, γ
          </th>
        </tr>
      </thead>
      <tbody>
        {paper.kernels.map(({ id, label, parts }) => {
          const times = result.kernels.get(id);
          if (!times) return null;
          return (
            <tr key={id}>
              <th scope="row">
                <label>
                  <input
                    type="checkbox"
                    disabled={!parts}
                    checked={chosen.settings.inHardware.includes(id)}
                    onChange={() => chosen.toggle(id)}
                  />
                  {label}
                </label>
              </th>
              <td>{times.calls}</td>
              <td>{duration(times.software)}</td>
              <td className={(times.beta ?? 0) < 0 ? "wrong" : undefined}>
                {times.beta === undefined ? "no block" : saving(times.beta)}
              </td>
              <td>{working(times.gamma)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function Boards({ area }: { area: Area }) {
  return (
    <table className="compact" aria-label="Area">
      <thead>
        <tr>
          <th scope="col">Area, by Yosys</th>
          {RESOURCE_KEYS.map((key) => (
            <th key={key} scope="col">
              {count(area[key])} {resourceLabel(key)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(PAPERS_BOARDS).map(([board, { capacity: room }]) => (
          <tr key={board}>
            <th scope="row">{board}</th>
            {RESOURCE_KEYS.map((key) => {
              const share = Math.round((100 * area[key]) / room[key]);
              return (
                <td
                  key={key}
                  className={area[key] > room[key] ? "gauge wrong" : "gauge"}
                  style={{ backgroundSize: `${share}% 3px` }}
                >
                  {area[key] > room[key] && "✕ "}
                  {share}%
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import "./schedule.css";
import { between } from "../../../base/format.ts";
import type { HlsDesign } from "../../../hls/compiler/compile.ts";
import { range } from "../../ui/format.ts";
import type { GoTo } from "../Problems.tsx";

export function Loops({ design: { loops }, goTo }: { design: HlsDesign; goTo: GoTo }) {
  if (!loops.length) return null;
  return (
    <table className="loops" aria-label="Loops">
      <thead>
        <tr>
          {["Loop", "Trips", "II", "Depth"].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      {range(loops.length).map((at) => {
        const {
          label,
          file = "",
          line = 0,
          trips_min,
          trips_max,
          ii,
          depth,
          limited_by,
        } = loops[at] as HlsDesign["loops"][number];
        return (
          <tbody key={at}>
            <tr>
              <th scope="row">
                <button type="button" className="place mono" onClick={() => goTo({ file, line })}>
                  {label}
                </button>
              </th>
              <td>{between(trips_min, trips_max)}</td>
              <td>{ii}</td>
              <td>{depth}</td>
            </tr>
            {ii !== null && limited_by && (
              <tr>
                <td colSpan={4} className="caption">
                  Limit: {limited_by}
                </td>
              </tr>
            )}
          </tbody>
        );
      })}
    </table>
  );
}

import "./schedule.css";
import { between } from "../../../base/format.ts";
import type { HlsDesign } from "../../../hls/compiler/compile.ts";
import { TableHead } from "../../ui/TableHead.tsx";
import type { GoTo } from "../Problems.tsx";

function LoopRows({ loop, goTo }: { loop: HlsDesign["loops"][number]; goTo: GoTo }) {
  const { label, file = "", line = 0, ii, limited_by } = loop;
  return (
    <tbody>
      <tr>
        <th scope="row">
          <button type="button" className="place mono" onClick={() => goTo({ file, line })}>
            {label}
          </button>
        </th>
        <td>{between(loop.trips_min, loop.trips_max)}</td>
        <td>{ii}</td>
        <td>{loop.depth}</td>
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
}

export function Loops({ design: { loops }, goTo }: { design: HlsDesign; goTo: GoTo }) {
  if (!loops.length) return null;
  return (
    <table className="loops" aria-label="Loops">
      <TableHead columns={["Loop", "Trips", "II", "Depth"]} />
      {loops.map((loop, at) => (
        <LoopRows key={at} loop={loop} goTo={goTo} />
      ))}
    </table>
  );
}

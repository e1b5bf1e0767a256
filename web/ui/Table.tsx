import { range } from "es-toolkit";
import { TableHead } from "./TableHead.tsx";

/** The first row is the heading. A cell that begins with ✕ is marked as wrong. */
export function Table({
  label,
  rows: [heading = [], ...rows],
}: {
  label: string;
  rows: string[][];
}) {
  return (
    <table className="text-table plain" aria-label={label}>
      <TableHead columns={heading} />
      <tbody>
        {range(rows.length).map((row) => (
          <tr key={row}>
            {rows[row]?.map((cell, at) => (
              <td key={heading[at]} className={cell.startsWith("✕") ? "wrong" : undefined}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

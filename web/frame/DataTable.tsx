import { Scrollable } from "../ui/Scrollable.tsx";
import { TableHead } from "../ui/TableHead.tsx";

export interface TableData {
  caption: string;
  columns: readonly string[];
  /** The first cell of a row names it. */
  rows: readonly (readonly (string | number)[])[];
}

/** The numbers behind a picture. */
export function DataTable({ caption, columns, rows }: TableData) {
  return (
    <Scrollable className="data-table" aria-label={caption}>
      <table>
        <caption className="caption">{caption}</caption>
        <TableHead columns={columns} />
        <tbody className="mono">
          {rows.map(([name, ...cells]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {cells.map((cell, at) => (
                <td key={columns[at + 1]}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrollable>
  );
}

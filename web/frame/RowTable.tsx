import { useEffect, useRef } from "react";
import { TableHead } from "../ui/TableHead.tsx";
import type { TableData } from "./DataTable.tsx";
import type { Cursor } from "./timeline.ts";

/** A table whose rows are the cursor's positions. A cell that begins with ✕ is marked as wrong. */
export function RowTable({
  caption,
  columns,
  rows,
  cursor,
  className = "",
}: TableData & { cursor: Cursor; className?: string }) {
  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    body.current?.children[cursor.position]?.scrollIntoView({ block: "nearest" });
  }, [cursor.position]);
  return (
    <div className={`data-table row-table ${className}`}>
      <table aria-label={caption}>
        <TableHead columns={columns} />
        <tbody ref={body}>
          {rows.map(([name, ...cells], row) => (
            <tr
              key={name}
              aria-current={row === cursor.position ? "step" : undefined}
              onClick={() => cursor.moveTo(row)}
            >
              <th scope="row">
                <button type="button" tabIndex={row === cursor.position ? 0 : -1}>
                  {name}
                </button>
              </th>
              {cells.map((cell, at) => (
                <td
                  key={columns[at + 1]}
                  className={String(cell).startsWith("✕") ? "mono wrong" : "mono"}
                >
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

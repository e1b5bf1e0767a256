// A run's lists: what needs staff first, and then the grades. All that students wrote is shown as text.
import { inFull, PROBLEM_KINDS } from "../../../kit/class/problems.ts";
import type { ClassResult } from "../../../kit/class/results/summary.ts";
import { Button } from "../../ui/Button.tsx";
import { Scrollable } from "../../ui/Scrollable.tsx";
import { Table } from "../../ui/Table.tsx";
import { TableHead } from "../../ui/TableHead.tsx";

const show = (grade: number | null): string => (grade === null ? "none" : String(grade));

function Listed({ title, heading, rows }: { title: string; heading: string[]; rows: string[][] }) {
  if (!rows.length) return null;
  return (
    <>
      <h3>
        {title} ({rows.length})
      </h3>
      <Table label={title} rows={[heading, ...rows]} />
    </>
  );
}

export function Tables({
  result,
  onOpen,
}: {
  result: ClassResult;
  onOpen(title: string, path: string): void;
}) {
  const { changed, checks, problems, scores } = result;
  return (
    <Scrollable className="class-tables" aria-label="Details">
      <Listed
        title="Changed since the last run"
        heading={["Id", "Name", "Before", "Now"]}
        rows={changed.map(({ student, name, before, after }) => [
          student,
          name,
          show(before),
          show(after),
        ])}
      />
      {Object.entries(PROBLEM_KINDS).map(([kind, title]) => (
        <Listed
          key={kind}
          title={title}
          heading={["Id", "Name", "What"]}
          rows={problems
            .filter((each) => each.kind === kind)
            .map((each) => [each.student, each.name, inFull(each)])}
        />
      ))}
      <h3>Pass rate by check</h3>
      <table className="text-table plain pass-rates" aria-label="Pass rate by check">
        <tbody>
          {checks.map(({ name, passed, of }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <span className="rate-bar">
                  <span style={{ width: `${(100 * passed) / (of || 1)}%` }} />
                </span>
                {passed} of {of}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>Grades</h3>
      <table className="text-table plain" aria-label="Grades">
        <TableHead columns={["Id", "Name", "Grade", "Feedback"]} />
        <tbody>
          {scores.map(({ student, name, grade, feedback }) => (
            <tr key={student}>
              <td>{student}</td>
              <td>{name}</td>
              <td>{show(grade)}</td>
              <td>
                {feedback && (
                  <Button
                    aria-label={`Read feedback for ${student}`}
                    onClick={() => onOpen(`Feedback for ${student}`, feedback)}
                  >
                    Read
                  </Button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scrollable>
  );
}

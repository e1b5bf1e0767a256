// A form over the work's answers.md.
import { useId } from "react";
import { answersFile, readAnswers } from "../../../kit/design/answers.ts";
import type { Lab } from "../../../kit/lab/lab.ts";
import { Built } from "../../ui/Built.tsx";
import type { WorkState } from "../../workbench/useWork.ts";

const MAX_CHARACTERS = { number: 100, prose: 20_000 };

export function Questions({ lab, work }: { lab: Lab; work: WorkState }) {
  const prefix = useId();
  const numbers = lab.checks.filter(({ ask }) => ask);
  if (!numbers.length && !lab.prose.length) return null;
  const answers = readAnswers(work.files);
  function field(id: string) {
    // answers.md is read without regard to case, and a check's id may have capitals.
    const key = id.toLowerCase();
    return {
      name: id,
      "aria-labelledby": prefix + id,
      value: answers[key] ?? "",
      onChange: ({ target }: { target: { value: string } }) =>
        work.edit(...answersFile(work.current().files, { [key]: target.value })),
    };
  }
  return (
    <>
      <h2>Questions</h2>
      {numbers.length > 0 && (
        <p className="caption">
          Run checks the numbers. Write them as 1250, 0.04, 4e-2, 1/25 or 2^-5.
        </p>
      )}
      <ol className="questions">
        {numbers.map(({ id, name, ask, unit, points }) => (
          <li key={id}>
            <div id={prefix + id}>
              <Built html={ask} />
            </div>
            <div className="control field">
              <input {...field(id)} autoComplete="off" maxLength={MAX_CHARACTERS.number} />
              {unit}
            </div>
            <p className="caption">
              {points} points: {name}
            </p>
          </li>
        ))}
        {lab.prose.map(({ id, ask, points }) => (
          <li key={id}>
            <div id={prefix + id}>
              <Built html={ask} />
            </div>
            <textarea {...field(id)} rows={5} maxLength={MAX_CHARACTERS.prose} />
            <p className="caption">{points} points, marked by staff</p>
          </li>
        ))}
      </ol>
    </>
  );
}

// Our block stands in for an earlier lab's, until the student brings their own.
import { useCallback } from "react";
import { withoutAnswers } from "../../../kit/design/answers.ts";
import type { Lab, LabSummary } from "../../../kit/lab/lab.ts";
import { loadLab } from "../../site/labs.ts";
import { Button } from "../../ui/Button.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { workStore } from "../../work/store.ts";
import type { WorkState } from "../../workbench/useWork.ts";

function Block({ lab, from, work }: { lab: Lab; from: LabSummary; work: WorkState }) {
  const { value: earlier } = useAsync(useCallback(() => loadLab(from.id), [from]));
  if (!earlier) return null;
  const saved = workStore.load(from.id);
  const theirs = Object.entries(withoutAnswers(saved?.files ?? {})).filter(
    ([name]) => !Object.hasOwn(lab.starter, name),
  );
  const names = [...Object.keys(earlier.starter), ...theirs.map(([name]) => name)];
  const others = Object.entries(work.files).filter(([name]) => !names.includes(name));
  const isMine = others.length < Object.keys(work.files).length;
  const use = (added: typeof theirs): void =>
    work.replace(Object.fromEntries([...others, ...added]), `Before changing ${from.id}’s block`);
  return (
    <li>
      <p>
        <a href={`#/labs/${from.id}`}>{from.title}</a>: this lab uses{" "}
        <b>{isMine ? "a copy of yours" : "ours"}</b>.
      </p>
      <div className="button-row">
        <Button disabled={!theirs.length} onClick={() => use(theirs)}>
          {isMine ? "Copy mine again" : "Use mine"}
        </Button>
        <Button disabled={!isMine} onClick={() => use([])}>
          Use ours
        </Button>
      </div>
      {isMine && saved?.enrolment && (
        <p className="caption">
          Yours is for a variant. If it fails here, give it this lab’s constants.
        </p>
      )}
    </li>
  );
}

export function EarlierWork(props: { lab: Lab; labs: readonly LabSummary[]; work: WorkState }) {
  const { lab, labs, work } = props;
  if (!lab.needs.length) return null;
  return (
    <>
      <h2>From earlier labs</h2>
      <p className="caption">Ours costs no marks, so you can go on if you did not finish yours.</p>
      <ul className="earlier">
        {labs
          .filter(({ id }) => lab.needs.includes(id))
          .map((from) => (
            <Block key={from.id} lab={lab} from={from} work={work} />
          ))}
      </ul>
    </>
  );
}

// What is left once every check passes.

import type { Files } from "../../../base/files.ts";
import { readAnswers } from "../../../kit/design/answers.ts";
import type { Lab, LabSummary } from "../../../kit/lab/lab.ts";
import { useTrack } from "./track.ts";

interface Props {
  lab: Lab;
  files: Files;
  all: readonly LabSummary[];
}

export function Onward({ lab, files, all }: Props) {
  const { labs } = useTrack(all);
  const next = all
    .slice(all.findIndex(({ id }) => id === lab.id) + 1)
    .find((later) => labs.includes(later));
  const answers = readAnswers(files);
  const blank = lab.prose.filter(({ id }) => !answers[id]?.trim()).length;
  return (
    <p className="block-links">
      {blank > 0 && (
        <b>
          {blank} of {lab.prose.length} written answers still to give, in the handout.
        </b>
      )}
      {next && <a href={`#/labs/${next.id}`}>Next: {next.title}</a>}
    </p>
  );
}

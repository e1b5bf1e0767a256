// A score is kept with a hash of what it was worked out from, and counts only while that holds.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Files } from "../../base/files.ts";
import { readAnswers, withoutAnswers } from "../design/answers.ts";
import type { Enrolment } from "../variants/enrolment.ts";
import type { Work } from "./work.ts";

export type Score = NonNullable<Work["lastScore"]>;

/** What tells one student's lab from another's, and from its own next version. */
export interface LabIdentity {
  version?: string;
  enrolment?: Enrolment;
}

/** Prose is no part of it: staff mark that, and writing it does not change what the checks gave. */
function inputsHash(
  files: Files,
  asked: readonly string[],
  { version, enrolment }: LabIdentity,
): string {
  const code = Object.entries(withoutAnswers(files)).sort(([a], [b]) => (a < b ? -1 : 1));
  const answers = readAnswers(files);
  const numbers = asked.map((id) => answers[id.toLowerCase()] ?? "");
  const inputs = JSON.stringify([code, numbers, version, enrolment?.student, enrolment?.seed]);
  return bytesToHex(sha256(new TextEncoder().encode(inputs)));
}

export function scoreFor(
  { score, max_score }: Score,
  files: Files,
  lab: LabIdentity & { checks?: readonly { id: string; ask?: string }[] },
): Score {
  const asked = (lab.checks ?? []).filter(({ ask }) => ask).map(({ id }) => id);
  return { score, max_score, inputs: inputsHash(files, asked, lab), asked };
}

/** The last score, if it is that of these files on this lab. */
export function currentScore({ files, lastScore }: Work, lab: LabIdentity): Score | undefined {
  const holds = lastScore?.inputs === inputsHash(files, lastScore?.asked ?? [], lab);
  return holds ? lastScore : undefined;
}

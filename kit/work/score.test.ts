import { expect, test } from "vitest";
import { progressOf } from "./progress.ts";
import { scoreFor } from "./score.ts";

const answers = (bytes, why) => `# Answers\n## bytes\n${bytes}\n## why\n${why}\n`;
const files = { "a.py": "right", "b.py": "", "answers.md": answers(384, "") };
const lab = {
  version: "0a1b2c3d",
  enrolment: { student: "ab12", seed: "fall" },
  checks: [{ id: "bytes", ask: "How many?" }, { id: "runs" }],
};
const lastScore = scoreFor({ score: 100, max_score: 100 }, files, lab);

test.each([
  ["the same files in another order", { files: { "b.py": "", ...files } }, {}, true],
  ["more prose", { files: { ...files, "answers.md": answers(384, "Because.") } }, {}, true],
  ["another number", { files: { ...files, "answers.md": answers(385, "") } }, {}, false],
  ["other code", { files: { ...files, "a.py": "starter" } }, {}, false],
  ["another file", { files: { ...files, "c.py": "" } }, {}, false],
  ["new checks", {}, { version: "ffffffff" }, false],
  ["another student", {}, { enrolment: { student: "cd34", seed: "fall" } }, false],
  ["the standard lab", {}, { enrolment: undefined }, false],
  ["a score with no hash", { lastScore: { score: 100, max_score: 100 } }, {}, false],
])("a score, after %s", (_, toWork, toLab, holds) => {
  expect(progressOf({ format: 1, files, lastScore, ...toWork }, { ...lab, ...toLab })).toEqual({
    isStarted: true,
    wasRun: true,
    isDone: holds,
    score: holds ? lastScore : undefined,
  });
});

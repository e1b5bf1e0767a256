// Holds the report readers to real reports.
// FOLDER/expected.json gives the values that each file in FOLDER must be read to have.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../base/text.ts";
import { readReport } from "../kit/reports/read.ts";

export function checkReports([folder = "."]: string[]): number {
  const expected: Record<string, object> = JSON.parse(
    readFileSync(join(folder, "expected.json"), "utf8"),
  );
  const problems: string[] = [];
  let right = 0;
  for (const [name, values] of Object.entries(expected)) {
    try {
      const text = decodeText(readFileSync(join(folder, name)), name);
      const report = new Map(Object.entries(readReport(text, name)));
      for (const [key, value] of Object.entries(values)) {
        const read = JSON.stringify(report.get(key));
        const wanted = JSON.stringify(value);
        if (read === wanted) right++;
        else problems.push(`${name}: ${key} is ${read}, not ${wanted}`);
      }
    } catch (error) {
      problems.push(`${name}: ${error}`);
    }
  }
  if (!right && !problems.length) problems.push("expected.json lists no values");

  console.log(`${Object.keys(expected).length} reports, ${right} values right`);
  for (const problem of problems) console.error(problem);
  return problems.length ? 1 : 0;
}

import type { Marked, Marking } from "./marking.ts";
import { StudentCode } from "./student.ts";
import { checkResult, type FailureReport } from "./verdict.ts";

export async function markPython({
  lab,
  files,
  seed,
  python,
  newSandbox,
  record,
}: Marking): Promise<Marked> {
  const student = new StudentCode(files, newSandbox);
  for (const check of lab.checks) {
    student.beginCheck();
    const report = await python.call<FailureReport | null>(
      "pqlab_checks.run",
      [lab.checksSource, check.id, seed],
      { student: (name: string, calls: unknown[][]) => student.call(name, calls) },
    );
    record(checkResult(check, report));
  }
  return { output: student.output, diagnostics: [] };
}

import type { Files } from "../../base/files.ts";

const ADDED_TO = {
  "lab.toml": "private/checks.toml",
  "checks.py": "private/checks.py",
  "python_checks.py": "private/python_checks.py",
};

export const hasPrivateChecks = (files: Files): boolean =>
  Object.values(ADDED_TO).some((path) => path in files);

/** The lab as staff grade it: each file of private/ goes on the end of its public one. */
export function withPrivateChecks(files: Files): Files {
  const joined = Object.entries(ADDED_TO).flatMap(([name, extra]) =>
    files[extra] === undefined ? [] : [[name, `${files[name] ?? ""}\n${files[extra]}`]],
  );
  return { ...files, ...Object.fromEntries(joined) };
}

/** Whether private/ adds this check, or replaces its function. */
export function isPrivate(files: Files, check: string): boolean {
  const mention = new RegExp(String.raw`\bdef\s+${check}\b|\bid["']?\s*=\s*["']+${check}["']`);
  return Object.values(ADDED_TO).some((path) => mention.test(files[path] ?? ""));
}

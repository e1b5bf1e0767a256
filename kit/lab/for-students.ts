// A lab without what only staff may read.
import { parse } from "smol-toml";
import { InputError } from "../../base/errors.ts";
import type { Lab } from "./lab.ts";

const STRING = String.raw`"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'`;
const COMMENT = String.raw`#[^\n]*`;
const VALUES = {
  rubric: { written: STRING, blank: '""' },
  hints: { written: String.raw`\[(?:[\s,]|${COMMENT}\n|${STRING})*\]`, blank: "[]" },
};

/** It edits the text, since comments mark where a variant's values go. */
function blanked(settings: string, key: keyof typeof VALUES): string {
  const { written, blank } = VALUES[key];
  const setting = String.raw`(?<![\w-])((?:${key}|"${key}"|'${key}')\s*=\s*)(?:${written})`;
  // Strings and comments are matched too, so that no setting is found inside one.
  const pattern = new RegExp(`${setting}|${STRING}|${COMMENT}`, "g");
  return settings.replace(pattern, (all, name?: string) => (name ? name + blank : all));
}

/** The text of a lab.toml, with no rubric. */
export function settingsForStudents(id: string, settings: string, withHints = true): string {
  const text = blanked(withHints ? settings : blanked(settings, "hints"), "rubric");
  const { prose = [], hints = [] } = parse(text) as Partial<Lab>;
  if (prose.some(({ rubric }) => rubric) || (!withHints && hints.length))
    throw new InputError(`${id}/lab.toml: write the keys rubric and hints in plain letters`);
  return text;
}

export function forStudents<Full extends Lab>(lab: Full, withHints = true): Full {
  const { id, prose, hints, template } = lab;
  return {
    ...lab,
    prose: prose.map((question) => ({ ...question, rubric: "" })),
    hints: withHints ? hints : [],
    template: template && {
      ...template,
      "lab.toml": settingsForStudents(id, template["lab.toml"] ?? "", withHints),
    },
  };
}

import { toHtml } from "../../base/markdown.ts";
import type { Lab } from "./lab.ts";

/** With its Markdown as HTML, for the page. */
export function rendered(lab: Lab): Lab {
  return {
    ...lab,
    handout: toHtml(lab.handout),
    goals: lab.goals.map(toHtml),
    hints: lab.hints.map(toHtml),
    checks: lab.checks.map((check) => ({ ...check, ask: check.ask && toHtml(check.ask) })),
    prose: lab.prose.map((each) => ({ ...each, ask: toHtml(each.ask) })),
  };
}

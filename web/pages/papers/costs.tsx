// The scene that shows, and lets the reader change, what each kernel costs in software.

import { sumBy } from "es-toolkit";
import { duration, rounded } from "../../../base/format.ts";
import type { Paper } from "../../../kit/papers/paper.ts";
import { partition } from "../../../kit/papers/partition.ts";
import { type CallTree, jobsOf } from "../../../kit/papers/profile.ts";
import { USUAL_LINKS } from "../../../kit/papers/usual-links.ts";
import { cursorOf } from "../../frame/cursor.ts";
import { Facts } from "../../frame/Facts.tsx";
import type { Page } from "../../frame/page.ts";
import type { View } from "../../frame/view.ts";
import { Field, type FieldState } from "../../ui/Field.tsx";
import { plural } from "../../ui/format.ts";
import { Headline } from "./Results.tsx";
import type { Chosen } from "./settings.tsx";

export function costsView(
  page: Page,
  paper: Paper,
  profile: CallTree,
  { settings, costs }: Chosen,
): View {
  const jobs = jobsOf(profile);
  const result = partition(paper, jobs, settings);
  const cursor = cursorOf(page, paper.kernels.length - 1, "row");
  const kernel = paper.kernels[cursor.position] ?? (paper.kernels[0] as Paper["kernels"][number]);
  const own = jobs.filter((job) => job.kernel === kernel.id);
  const sourceOf = ({ id, source, microseconds }: typeof kernel): string =>
    settings.microseconds[id] === microseconds ? source : "Yours";
  const link = USUAL_LINKS[settings.link.kind];
  return {
    cursor,
    timeline: { unit: "kernel", label: kernel.label, sections: [], stepsPerSecond: 1 },
    picture: <Headline result={result} />,
    form: (
      <div className="data-table row-table costs">
        <table aria-label="The cost table">
          <tbody>
            {paper.kernels.map((one, at) => (
              <tr
                key={one.id}
                aria-current={one === kernel ? "step" : undefined}
                onFocus={() => cursor.moveTo(at)}
              >
                <td>
                  <Field label={one.label} narrow field={costs[one.id] as FieldState} />
                </td>
                <td>µs a {one.unit}</td>
                <td className="muted">{sourceOf(one)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    ),
    caption: `Times are for ${paper.processor.name}, at ${paper.processor.megahertz} MHz. The processor’s slider scales them all.`,
    table: () => ({
      caption: "The cost table",
      columns: ["kernel", "µs", "for a", "source"],
      rows: paper.kernels.map((one) => [
        one.label,
        rounded(settings.microseconds[one.id] ?? 0),
        one.unit,
        sourceOf(one),
      ]),
    }),
    lens: (
      <>
        <h2 className="heading">{kernel.label}, in this operation</h2>
        <Facts
          rows={[
            ["Calls", String(own.length)],
            [
              "Work",
              plural(
                Math.round(sumBy(own, ({ units }) => units)),
                kernel.unit,
                kernel.unit === "matrix" ? "matrices" : undefined,
              ),
            ],
            ["In software", duration(result.kernels.get(kernel.id)?.software ?? 0)],
          ]}
        />
        <p>
          No figure here was chosen to make a total agree. Totals are these costs times the trace’s
          calls, and the next scene shows how far off that is.
        </p>
        <h2 className="heading">The link: {link.label}</h2>
        <p>{link.source}</p>
        <p className="caption">
          A kernel that the paper leaves in software goes onto one of our teaching blocks. Its
          cycles include loading that block.
        </p>
      </>
    ),
  };
}

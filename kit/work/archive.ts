// The one file that work is exported to and imported from. docs/formats.md describes the format.
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { historySchema } from "./history.ts";
import { withoutBeforeReset, workSchema } from "./work.ts";

export const MAX_ARCHIVE_MEGABYTES = 20;
const KIND = "pqlab-work";

const labId = z.string().regex(/^[\w-]+$/);

const archiveSchema = z.looseObject({
  kind: z.literal(KIND),
  format: z.literal(1),
  labs: z.record(
    labId,
    z
      .looseObject({ work: workSchema, history: historySchema.default([]) })
      .transform(withoutBeforeReset),
  ),
  /** Of labs that have a history and no work. */
  histories: z.record(labId, historySchema).optional(),
  /** Records that the browser held and pqlab could not read, as their text. */
  unreadable: z.record(z.string(), z.string()).optional(),
});

export type Archive = z.infer<typeof archiveSchema>;

/** By its content, since a file may be handed in under any name, or cut short. */
export const looksLikeArchive = (text: string): boolean =>
  /^\s*\{/.test(text) && new RegExp(`"kind"\\s*:\\s*"${KIND}"`).test(text);

export function parseArchive(text: string, name: string): Archive {
  if (!looksLikeArchive(text)) throw new InputError(`${name} is not a file that pqlab exported`);
  let data: { format?: unknown };
  try {
    data = JSON.parse(text);
  } catch {
    throw new InputError(`${name} is damaged or cut short: export it again`);
  }
  if (typeof data.format === "number" && data.format > 1) {
    throw new InputError(`${name} is in format ${data.format}, from a newer pqlab than this`);
  }
  const { data: archive, error } = archiveSchema.safeParse(data);
  if (!archive) throw new InputError(`${name} is damaged at ${error.issues[0]?.path.join(".")}`);
  return archive;
}

export function archiveOf(
  labs: Archive["labs"],
  rest: Pick<Archive, "histories" | "unreadable"> = {},
): string {
  const about = { kind: KIND, format: 1, pqlab: manifest.version };
  return JSON.stringify({ ...about, exported: new Date().toISOString(), labs, ...rest }, null, 1);
}

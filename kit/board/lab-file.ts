// A project of an instructor's own lab carries what it takes to verify it. pqlab does not have that
// lab, and a student does not have the course's folder.
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { hardwareFields, LANGUAGES } from "../design/declared.ts";
import { enrolmentSchema } from "../variants/enrolment.ts";
import type { Target } from "./target.ts";

export const MAX_LAB_FILE_MEGABYTES = 20;

const files = z.record(z.string(), z.string());
const port = z.object({ role: z.enum(["input", "output"]), signed: z.boolean(), width: z.int() });

const labFile = z.object({
  format: z.literal(1),
  id: z.string(),
  title: z.string(),
  language: z.enum(LANGUAGES),
  top: z.string(),
  ports: z.record(z.string(), port),
  board: hardwareFields.board,
  budget: hardwareFields.budget,
  starter: files,
  supplied: files,
  checksSource: z.string(),
  boardSource: z.string(),
  enrolment: enrolmentSchema.optional(),
});

export const writeLabFile = (target: Target): string =>
  `${JSON.stringify(labFile.parse({ ...target, format: 1 }), null, 1)}\n`;

export function readLabFile(text: string, name: string): Target {
  try {
    return labFile.parse(JSON.parse(text));
  } catch {
    throw new InputError(`${name} is damaged, or is not from a project that this pqlab exported`);
  }
}

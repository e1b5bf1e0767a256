// One student's uploads, come down to the source files of one lab. Of two different copies,
// neither a name nor an order says which was meant, so staff must.

import { InputError } from "../../../base/errors.ts";
import type { Files } from "../../../base/files.ts";
import { excerpt } from "../../../base/text.ts";
import { checkSourceSize } from "../../design/source-size.ts";
import type { Enrolment } from "../../variants/enrolment.ts";
import { looksLikeArchive, parseArchive } from "../../work/archive.ts";
import { Undecided } from "../problems.ts";
import { areRivals, definedIn, isAnswers, type Subject } from "./definitions.ts";
import { shown, type Text, unpack } from "./unpacking.ts";
import type { Upload } from "./uploads.ts";

export interface Submission {
  files: Files;
  /** Whether it is from an exported file, which says what lab and variant it is for. */
  isExported: boolean;
  /** Whose variant an exported file says it is. */
  claims?: Enrolment;
  /** Files with other contents, which were not graded. */
  passedOver: string[];
}

/** The uploads hold work, but on other labs. */
export class OtherLab extends InputError {}

/** An exported file, or a source. A damaged export has no files, and may have been the right one. */
interface Copy extends Text {
  defines: string[];
  exported?: { at: number; files?: Files; claims?: Enrolment; damage?: string };
}

const COPY_MARK = /(?: ?\(\d+\)|-\d|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=\.\w+$)/;
const KINDS = {
  python: { ending: /\.py$/i, content: /^(async +)?def +\w+ *\(.*/m },
  verilog: { ending: /\.(s?vh?|hex|mem)$/i, content: /^\s*end(module|package)\b/m },
  hls: { ending: /\.(c|cc|cpp|h|hpp|s?v)$/i, content: /^\s*#\s*(include|pragma)\b/m },
};

function isSource({ language, checks }: Subject, { name, text }: Text): boolean {
  if (isAnswers(name, text)) return true;
  const hasPython = language === "cocotb" || checks.some((check) => check.python);
  const kinds = [
    language === "cocotb" ? [] : KINDS[language],
    hasPython ? KINDS.python : [],
  ].flat();
  const isProse = /\.(md|html?|tex|rtf|ipynb|log)$/i.test(name);
  return kinds.some(({ ending, content }) => ending.test(name) || (!isProse && content.test(text)));
}

/** Or, if it has no work on this lab, a sentence that says so. */
function exportIn(lab: Subject, file: Text): Copy | string {
  try {
    const { labs, exported } = parseArchive(file.text, shown(file.path));
    const work = Object.hasOwn(labs, lab.id) ? labs[lab.id]?.work : undefined;
    if (!work) {
      const others = excerpt(Object.keys(labs).join(", ") || "nothing", 80);
      return `${shown(file.path)} has no work on ${lab.id}, only on ${others}`;
    }
    const { files, enrolment: claims } = work;
    const defines = Object.entries(files).flatMap(([name, text]) => definedIn(name, text));
    return { ...file, defines, exported: { at: Date.parse(String(exported)), files, claims } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...file, defines: [], exported: { at: Number.NaN, damage: error.message } };
  }
}

const textsOf = ({ exported, text }: Copy): string[] =>
  Object.values(exported?.files ?? [text]).map((each) => each.trim());

/** Whether grading `kept` makes `other` needless: it has all the same, or it is a later export. */
function replaces(kept: Copy, other: Copy): boolean {
  if (kept.exported && other.exported && kept.exported.at > other.exported.at) return true;
  if (other.exported && !kept.exported) return false;
  const isAlike = kept.exported || other.defines.length || ownName(kept) === ownName(other);
  return Boolean(isAlike) && textsOf(other).every((text) => textsOf(kept).includes(text));
}

/** The name that others import it by, without what an LMS or a browser adds to a repeated one. */
const ownName = ({ name }: Text): string => name.replace(COPY_MARK, "");

function clash(lab: Subject, one: Copy, other: Copy): boolean {
  if (one.exported?.damage || other.exported?.damage || (one.exported && other.exported))
    return true;
  const namesOf = (copy: Copy): string[] =>
    Object.keys(copy.exported?.files ?? { [ownName(copy)]: "" });
  const sharesName = namesOf(one).some((name) => namesOf(other).includes(name));
  return sharesName || areRivals(lab, one.defines, other.defines);
}

/** Leaves no two that clash. `chosen` are the paths of those that staff have picked. */
function settle(lab: Subject, all: readonly Copy[], chosen: readonly string[]): Copy[] {
  const picked = all.filter(({ path }) => chosen.includes(path.normalize()));
  const allowed = all.filter(
    (copy) => picked.includes(copy) || !picked.some((pick) => clash(lab, pick, copy)),
  );
  let kept: Copy[] = [];
  for (const copy of allowed) {
    if (!kept.some((other) => replaces(other, copy)))
      kept = [...kept.filter((other) => !replaces(copy, other)), copy];
  }
  const rivals = kept.filter((one) =>
    kept.some((other) => one !== other && clash(lab, one, other)),
  );
  if (!rivals.length) return kept;
  const names = rivals.slice(0, 8).map(({ path }) => shown(path));
  throw new Undecided(
    `The upload has different copies of the work, and nothing says which counts: ${names.join(", ")}.`,
    "Put the one to grade under file in adjustments.csv.",
  );
}

/** A source beside an exported file may be a part that is missing from it, such as the answers. */
function filesOf(kept: readonly Copy[]): Files {
  const exported = kept.find((copy) => copy.exported)?.exported?.files;
  const sources = kept.filter(
    (copy) => !copy.exported && (!exported || isAnswers(copy.name, copy.text)),
  );
  return { ...exported, ...Object.fromEntries(sources.map((copy) => [ownName(copy), copy.text])) };
}

/** What cannot be graded is an InputError, and `Undecided` if staff can choose. */
export async function readSubmission(
  lab: Subject,
  uploads: readonly Upload[],
  chosen: readonly string[] = [],
): Promise<Submission> {
  const { texts, unread } = await unpack(uploads);
  const found = texts.flatMap((file): (Copy | string)[] => {
    if (looksLikeArchive(file.text)) return [exportIn(lab, file)];
    return isSource(lab, file) ? [{ ...file, defines: definedIn(file.name, file.text) }] : [];
  });
  const copies = found.filter((each) => typeof each !== "string");
  if (!copies.length && found.length) throw new OtherLab(found.join("; "));
  if (!copies.length) {
    const names = [...texts.map(({ name }) => name), ...unread].slice(0, 5).map(shown).join(", ");
    throw new InputError(names ? `there is no source for ${lab.id} in ${names}` : "it is empty");
  }
  const kept = settle(lab, copies, chosen);
  const { exported } = kept.find((copy) => copy.exported) ?? {};
  if (exported?.damage) throw new InputError(exported.damage);
  const files = filesOf(kept);
  checkSourceSize(files);
  const graded = Object.values(files).map((text) => text.trim());
  const unused = copies.filter((copy) => !textsOf(copy).every((text) => graded.includes(text)));
  return {
    files,
    isExported: Boolean(exported),
    claims: exported?.claims,
    passedOver: unused.map(({ path }) => path),
  };
}

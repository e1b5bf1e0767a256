// Gathers all that is known of each student: their own upload or a partner's, and what staff added.
import type { Checkoff } from "../../course/checkoffs.ts";
import type { Adjustments } from "../gradebook/adjustments.ts";
import type { Gradebook, Student } from "../gradebook/gradebook.ts";
import type { Doubt } from "../problems.ts";
import { readRecord, type Shelf } from "../shelf.ts";
import type { NamedUpload } from "../uploads/upload-names.ts";
import type { AllMarked, MarkRecord, Task } from "./mark-all.ts";
import type { Case } from "./scoring.ts";

export interface ClassFacts {
  book: Gradebook;
  adjustments: Adjustments;
  checkoffs: readonly Checkoff[];
  uploads: ReadonlyMap<Student, readonly NamedUpload[]>;
}

const MOST_ARE_FOR_OTHER_LABS: Doubt = {
  message: "Most of this download is work on other labs, so this may not be the work to grade.",
  needs: "Check the lab and the download. If both are right, take the other labs’ uploads out.",
};

export class Cases {
  readonly #facts: ClassFacts;
  readonly #lab: string;
  /** Check-offs by their student. Those of no one in the gradebook are under `undefined`. */
  readonly #checkoffs: Map<Student | undefined, Checkoff[]>;
  readonly #partners = new Map<Student, Set<Student>>();

  constructor(facts: ClassFacts, lab: string) {
    const { book, adjustments, checkoffs, uploads } = facts;
    this.#facts = facts;
    this.#lab = lab;
    this.#checkoffs = Map.groupBy(checkoffs, (row) => book.find(row.student));
    for (const [student, { partner }] of adjustments.byStudent)
      if (partner) this.#join([student, partner]);
    // An LMS hands a team's upload to each of its members.
    const teams = Map.groupBy(uploads.keys(), (student) => uploads.get(student)?.[0]);
    for (const team of teams.values()) this.#join(team);
  }

  /** A pair may be named from either side. */
  partnersOf(student: Student): Student[] {
    return [...(this.#partners.get(student) ?? [])].filter((other) => other !== student);
  }

  get strayCheckoffs(): Checkoff[] {
    return this.#checkoffs.get(undefined) ?? [];
  }

  get tasks(): Task[] {
    const { uploads, adjustments } = this.#facts;
    return [...uploads].map(([student, own]) => {
      const { chosen, variant } = adjustments.byStudent.get(student) ?? {};
      // A partner with an upload of their own has a variant of their own.
      const team = this.partnersOf(student).filter(
        (other) => (uploads.get(other)?.[0] ?? own[0]) === own[0],
      );
      return { student, uploads: own, chosen, variant, team };
    });
  }

  /** Whoever has no upload of their own gets their partner's. `undecided` says why that fails. */
  async caseOf(student: Student, shelf: Shelf, all: AllMarked): Promise<Case> {
    const { adjustments, uploads, checkoffs } = this.#facts;
    const partners = this.partnersOf(student);
    const authors = uploads.has(student) ? [student] : partners.filter((each) => uploads.has(each));
    const author = authors[0] ?? student;
    const marked = authors.length > 1 ? undefined : all.marked.get(author);
    // What staff say of the work itself holds for a partner too, unless their own row differs.
    const { prose, extensionDays, daysLate } = adjustments.byStudent.get(author) ?? {};
    const isMisfiled = all.forOtherLabs > uploads.size / 2;
    const doubts = [...(marked?.doubts ?? [])];
    if (isMisfiled && !doubts.length) doubts.push(MOST_ARE_FOR_OTHER_LABS);
    return {
      student,
      author,
      record: marked && (await readRecord<MarkRecord>(shelf, marked.path)),
      uploads: marked?.uploads ?? [],
      doubts,
      adjustment: { prose, extensionDays, daysLate, ...adjustments.byStudent.get(student) },
      checkoffs: {
        own: [student, ...partners].flatMap((each) => this.#checkoffs.get(each) ?? []),
        strays: this.strayCheckoffs,
        isListed: checkoffs.some((row) => row.lab === this.#lab),
      },
      undecided: author === student || marked ? undefined : partnerDoubt(authors),
    };
  }

  #join(team: readonly Student[]): void {
    for (const member of team)
      this.#partners.set(member, new Set([...(this.#partners.get(member) ?? []), ...team]));
  }
}

function partnerDoubt(authors: readonly Student[]): Doubt {
  const ids = authors.map(({ id }) => id).join(" and ");
  return authors.length > 1
    ? {
        message: `The partners ${ids} have each handed in work.`,
        needs: "Name only one of them under partner in adjustments.csv.",
      }
    : {
        message: `The upload of the partner, ${ids}, was not graded.`,
        needs: "Settle that first, or set an override in adjustments.csv.",
      };
}

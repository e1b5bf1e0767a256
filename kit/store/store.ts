// A site's saved work. It is read from memory, so no page waits, and written to a database behind.

import { maxBy } from "es-toolkit";
import type { Files } from "../../base/files.ts";
import { freshSeed } from "../../base/fingerprint.ts";
import { type History, tidied } from "../work/history.ts";
import type { Notes, Work } from "../work/work.ts";
import { readJournals, writeJournal } from "./journal.ts";
import type { LocalItems } from "./local.ts";
import { freeOldRecord, readOldRecords, unreadableAmong } from "./migration.ts";
import {
  clearRecords,
  dropHistory,
  isOutOfRoom,
  keepUnreadable,
  labsIn,
  lastClearing,
  type Records,
  readLab,
  readUnreadable,
  type Transact,
  type Unreadable,
  writePart,
} from "./records.ts";
import { type Edit, type LabState, NOT_STARTED, nextTime } from "./state.ts";
import {
  editedLabs,
  editsIn,
  NOTHING_WAITS,
  type Waiting,
  waitingLabs,
  withoutEdits,
  withWaiting,
} from "./waiting.ts";

/** What one tab tells the others. */
export interface News {
  tab: string;
  /** Those that it has written. */
  labs: string[];
  /** What it could not write, so that any tab's export has it. */
  unsaved: readonly Edit[];
  /** A tab that has just opened asks for the others' `unsaved`. */
  isNew?: boolean;
}

export interface Surroundings {
  transact: Transact;
  local: LocalItems;
  tell(news: News): void;
  /** At each change that this tab makes. */
  onEdit(): void;
  /** This tab or another has cleared the browser. */
  onCleared(isByThisTab: boolean): void;
}

/** The database has it all; has no room for some history; lacks some work; or cannot be read. */
export type Health = "saved" | "no-history" | "unsaved" | "unread";

/** Changes to whole labs, which are made together or not at all. */
export interface Replacement {
  labs: ReadonlyMap<string, (state: LabState) => LabState>;
  unreadable: Unreadable;
}

interface Commit {
  labs: readonly string[];
  withHistory: boolean;
  replacement?: Replacement;
}

export class WorkStore {
  readonly #around: Surroundings;
  readonly #tab = freshSeed();
  readonly #listeners = new Set<() => void>();
  /** As the database last had them. */
  readonly #stored = new Map<string, LabState>();
  /** Those with what is waiting applied. An entry stays the same object until its lab changes. */
  readonly #shown = new Map<string, LabState>();
  #waiting = NOTHING_WAITS;
  #unreadable: Unreadable = {};
  #clearing: unknown;
  #queue: Promise<unknown> = Promise.resolve();
  #isOpen = false;
  #wasRead = false;
  #wasCleared = false;
  #hasFailed = false;
  #isJournalled = true;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Nothing can be read before this. It does not fail: see `health`. */
  async open(): Promise<void> {
    await this.refresh();
    this.#isOpen = true;
    this.#around.tell({ tab: this.#tab, labs: [], unsaved: [], isNew: true });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly health = (): Health => {
    if (this.#hasFailed && editsIn(this.#waiting).length) return "unsaved";
    if (!this.#wasRead) return "unread";
    return this.#waiting.crowdedOut.size ? "no-history" : "saved";
  };

  /** Whether the database has been read, so that an export lacks nothing. */
  isWhole(): boolean {
    return this.#wasRead && !this.#wasCleared;
  }

  /** Whether closing this tab now could lose work. */
  isAtRisk(): boolean {
    const hasWork = this.#waiting.own.some(({ fields }) => Object.keys(fields).length);
    return hasWork && (this.#hasFailed || !this.#isJournalled);
  }

  load(lab: string): Work | undefined {
    return this.#state(lab).saved?.work;
  }

  history(lab: string): History {
    return this.#state(lab).history;
  }

  /** Those with work or a history. */
  labs(): string[] {
    const known = new Set([...this.#stored.keys(), ...waitingLabs(this.#waiting)]);
    return [...known].filter((lab) => this.load(lab) || this.history(lab).length).sort();
  }

  /** When any lab's files last changed, or 0. */
  readonly changedAt = (): number =>
    Math.max(0, ...this.labs().map((lab) => this.#state(lab).saved?.at ?? 0));

  unreadable(): Unreadable {
    return { ...this.#unreadable, ...unreadableAmong(this.#waiting.old) };
  }

  /** Files come with their `enrolment` and `labVersion`. Other fields stay unless they are given. */
  save(lab: string, fields: Partial<Work> & { files: Files }): void {
    this.#edit(lab, fields, []);
  }

  /** Sets fields of a lab's work, and leaves its files alone. A lab that is not started has none. */
  annotate(lab: string, notes: Notes): void {
    this.#edit(lab, notes, []);
  }

  /** Adds to the history. */
  remember(lab: string, versions: History): void {
    this.#edit(lab, {}, versions);
  }

  /** Reads everything again, and writes whatever is waiting. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#read();
      this.readLocal();
      await this.#write(waitingLabs(this.#waiting));
    });
  }

  /** Takes in what other tabs have left in localStorage. */
  readLocal(): void {
    const { local } = this.#around;
    this.#wait({ journals: readJournals(local, this.#tab), old: readOldRecords(local) });
    this.#announce([...this.#shown.keys()]);
  }

  hear({ tab, labs, unsaved, isNew }: News): Promise<void> {
    if (isNew && this.#hasFailed) this.#tell([]);
    return this.#inTurn(async () => {
      await this.#read(labs);
      const before = editedLabs(this.#waiting);
      this.#wait({ heard: [...this.#waiting.heard.filter(({ by }) => by !== tab), ...unsaved] });
      this.#announce([...before, ...editedLabs(this.#waiting)]);
    });
  }

  /** If this fails, nothing has changed. */
  replace(replacement: Replacement): Promise<void> {
    const labs = [...replacement.labs.keys()];
    return this.#inTurn(() => this.#commit({ labs, withHistory: true, replacement }));
  }

  /** Removes this site's work and history, if `isWanted` once they are up to date. */
  async clear(isWanted: () => boolean): Promise<boolean> {
    await this.refresh();
    return this.#inTurn(async () => {
      this.readLocal();
      if (!isWanted()) return false;
      const { transact, local } = this.#around;
      await transact((records) => clearRecords(records, freshSeed()));
      for (const item of [...this.#waiting.journals, ...this.#waiting.old]) local.free(item);
      this.#tell([]);
      this.#forget(true);
      return true;
    });
  }

  #state(lab: string): LabState {
    if (!this.#isOpen) throw new Error("Saved work was asked for before it was opened");
    const state =
      this.#shown.get(lab) ?? withWaiting(this.#stored.get(lab) ?? NOT_STARTED, lab, this.#waiting);
    this.#shown.set(lab, state);
    return state;
  }

  #wait(changes: Partial<Waiting>): void {
    this.#waiting = { ...this.#waiting, ...changes };
  }

  #announce(labs: Iterable<string>): void {
    for (const lab of labs) this.#shown.delete(lab);
    if (this.#isOpen) for (const listener of this.#listeners) listener();
  }

  #tell(labs: string[]): void {
    this.#around.tell({ tab: this.#tab, labs, unsaved: this.#hasFailed ? this.#waiting.own : [] });
  }

  #journal(): void {
    this.#isJournalled = writeJournal(this.#around.local, this.#tab, this.#waiting.own);
  }

  /** One thing at a time, so that an earlier read never lands on top of a later write. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  #edit(lab: string, fields: Partial<Work>, versions: History): void {
    if (this.#wasCleared) return;
    const state = this.#state(lab);
    const { own } = this.#waiting;
    const last = own.findLast((edit) => edit.lab === lab);
    // This edit absorbs the last one that waits, unless that one's files lost to another tab's:
    // then it stays apart, so that they still reach the history.
    const hasLost = last?.fields.files && state.saved?.by !== this.#tab;
    const earlier = hasLost ? undefined : last;
    const edit = {
      lab,
      by: this.#tab,
      at: nextTime(state),
      after: earlier?.fields.files ? earlier.after : (state.saved?.at ?? 0),
      fields: { ...earlier?.fields, ...fields },
      versions: tidied([...versions, ...(earlier?.versions ?? [])]),
    };
    this.#wait({ own: [...own.filter((each) => each !== earlier), edit] });
    this.#journal();
    this.#announce([lab]);
    this.#around.onEdit();
    void this.#inTurn(() => this.#write(editedLabs(this.#waiting)));
  }

  #forget(isByThisTab: boolean): void {
    this.#wasCleared = true;
    this.#waiting = NOTHING_WAITS;
    this.#unreadable = {};
    this.#stored.clear();
    this.#journal();
    this.#announce([...this.#shown.keys()]);
    this.#around.onCleared(isByThisTab);
  }

  /** A transaction, unless another tab has cleared the browser: then nothing may be written back. */
  async #transact<T>(work: (records: Records) => Promise<T>): Promise<T | undefined> {
    if (this.#wasCleared) return undefined;
    return this.#around.transact(async (records) => {
      const clearing = await lastClearing(records);
      if (!this.#wasRead) this.#clearing = clearing;
      if (clearing === undefined || clearing === this.#clearing) return work(records);
      this.#forget(false);
      return undefined;
    });
  }

  /** If the browser has deleted the database under this tab, the copy in memory is the only one. */
  #orRemembered(lab: string, read: LabState): LabState {
    const known = this.#stored.get(lab);
    return known?.saved && !read.saved ? known : read;
  }

  async #read(only?: readonly string[]): Promise<void> {
    const read = await this.#transact(async (records) => {
      const states = new Map<string, LabState>();
      // The first read that succeeds must be of everything.
      const labs = this.#wasRead && only ? only : await labsIn(records);
      for (const lab of labs) states.set(lab, this.#orRemembered(lab, await readLab(records, lab)));
      return { states, unreadable: await readUnreadable(records) };
    }).catch(() => undefined);
    if (!read) return;
    for (const [lab, state] of read.states) this.#stored.set(lab, state);
    this.#unreadable = read.unreadable;
    this.#wasRead = true;
    this.#announce(read.states.keys());
  }

  async #write(labs: readonly string[]): Promise<void> {
    if (!labs.length) return;
    try {
      await this.#commitMakingRoom(labs);
    } catch {
      this.#hasFailed = true;
      this.#announce([]);
      this.#tell([]);
    }
  }

  /** Short of room, work is written without its history, and then in the place of histories. */
  async #commitMakingRoom(labs: readonly string[]): Promise<void> {
    for (let withHistory = true; ; withHistory = false) {
      try {
        return await this.#commit({ labs, withHistory });
      } catch (error) {
        if (!isOutOfRoom(error)) throw error;
        if (!withHistory && !(await this.#crowdOutHistory())) throw error;
      }
    }
  }

  /** Moves the largest history from the database to memory, if any edited files need the room. */
  async #crowdOutHistory(): Promise<boolean> {
    const withHistory = [...this.#stored].filter(([, { history }]) => history.length);
    const largest = maxBy(withHistory, ([, { history }]) => JSON.stringify(history).length);
    if (!largest || !editsIn(this.#waiting).some(({ fields }) => fields.files)) return false;
    const [lab, state] = largest;
    const { history } = withWaiting(state, lab, this.#waiting);
    await this.#transact((records) => dropHistory(records, lab));
    this.#stored.set(lab, { ...state, history: [] });
    this.#wait({ crowdedOut: new Map(this.#waiting.crowdedOut).set(lab, history) });
    return true;
  }

  /** One transaction writes these labs, and every edit that is waiting. */
  async #commit({ labs: asked, withHistory, replacement }: Commit): Promise<void> {
    const waiting = this.#waiting;
    const labs = new Set([...asked, ...editedLabs(waiting)]);
    const old = waiting.old.filter(({ lab }) => labs.has(lab));
    const unreadable = withHistory ? { ...unreadableAmong(old), ...replacement?.unreadable } : {};
    const written = await this.#transact(async (records) => {
      const states = [];
      for (const lab of labs) {
        const read = await readLab(records, lab);
        const edited = withWaiting(this.#orRemembered(lab, read), lab, waiting);
        const next = replacement?.labs.get(lab)?.(edited) ?? edited;
        if (next.saved !== read.saved) await writePart(records, "work", lab, next.saved);
        const isLonger = next.history !== read.history;
        if (isLonger && withHistory) await writePart(records, "history", lab, next.history);
        states.push({ lab, read, next, lacksHistory: isLonger && !withHistory });
      }
      await keepUnreadable(records, unreadable);
      return states;
    });
    if (!written) return;

    // Only now may the copies in localStorage go.
    const { local } = this.#around;
    const crowdedOut = new Map(this.#waiting.crowdedOut);
    for (const { lab, read, next, lacksHistory } of written) {
      this.#stored.set(lab, lacksHistory ? { ...next, history: read.history } : next);
      if (lacksHistory) crowdedOut.set(lab, next.history);
      else crowdedOut.delete(lab);
      for (const each of old) if (withHistory && each.lab === lab) freeOldRecord(local, each, next);
    }
    for (const journal of waiting.journals) local.free(journal);
    this.#waiting = withoutEdits(this.#waiting, waiting);
    this.#wait({
      crowdedOut,
      old: this.#waiting.old.filter((each) => !withHistory || !old.includes(each)),
    });
    this.#unreadable = { ...this.#unreadable, ...unreadable };
    this.#hasFailed = false;
    this.#journal();
    this.#announce(labs);
    this.#tell([...labs]);
  }
}

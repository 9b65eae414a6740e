// A person's works, each under a key of its own, so that two tabs meet only on the same work.

import type { Material, TaskSource, Work, WorkToOpen } from "../engine/protocol";
import { type Content, contentOf, isSame, parseContent, parseTexts, textOrNull } from "./content";
import { desk, keyPart, type Person } from "./desks";
import { isFields } from "./local-store";
import * as versions from "./versions";

export interface StoredWork extends Content {
  person: Person;
  id: string;
  /** The task, the homework's task or the example that it was started from. */
  origin: string | null;
  /** When it was last changed, in milliseconds; 0 if it was never stored. */
  changed: number;
  /** When its program was, which a new name or field does not move. */
  edited: number;
}

/** While a person types, a version is kept this often. */
const PERIOD_MS = 5 * 60_000;
/** And before an edit that takes away so many characters, or half of the text. */
const LARGE_CUT = 40;
/** A program could otherwise fill the storage that everybody shares. In base64, 384 KB. */
const MOST_WRITTEN_LENGTH = 512 * 1024;

export function originOf(material: Material): string {
  return "task" in material ? `task:${material.task}` : `example:${material.example}`;
}

/** The files that a program has written, by their names. */
export type Written = WorkToOpen["written"];

/** A task from a file or a link is known by its text, through 64-bit FNV-1a. */
export function originOfTask(task: TaskSource): string {
  if ("id" in task) {
    return originOf({ task: task.id });
  }
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(task.text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return `own:${hash.toString(16)}`;
}

/** An example stays as it is, and may have many copies. A player's template is like a task. */
export function isExample(origin: string | null): boolean {
  return Boolean(origin?.startsWith("example:") && !origin.endsWith("-template.alg"));
}

/** A person has one work on a task, so its origin is its id. */
function idOf(origin: string | null, own?: string | null): string {
  if (origin !== null && !isExample(origin)) {
    return origin;
  }
  return own ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function unstored(person: Person, work: Work, origin: string | null = null): StoredWork {
  return { ...contentOf(work), person, id: idOf(origin), origin, changed: 0, edited: 0 };
}

const LENT = "lent";

/** Another person's work, to look at and to try. Nothing of it is ever stored. */
export function lent(person: Person, work: Work): StoredWork {
  return { ...unstored(person, work), id: LENT };
}

export function isLent(work: StoredWork | null): boolean {
  return work?.id === LENT;
}

/** From storage or a file. */
export function parseWork(person: Person, value: unknown): StoredWork | undefined {
  const content = parseContent(value);
  if (!content || !isFields(value)) {
    return undefined;
  }
  const origin = textOrNull(value.origin);
  const changed = typeof value.changed === "number" ? Math.max(1, value.changed) : 1;
  const edited = typeof value.edited === "number" ? value.edited : changed;
  return { ...content, person, id: idOf(origin, textOrNull(value.id)), origin, changed, edited };
}

export function find(person: Person, id: string): StoredWork | undefined {
  return parseWork(person, desk(person).read(`work/${keyPart(id)}`));
}

/** The latest first. */
export function all(person: Person): StoredWork[] {
  const records = desk(person);
  const works = records.keys("work/").flatMap((key) => parseWork(person, records.read(key)) ?? []);
  return works.sort((a, b) => b.changed - a.changed);
}

function write({ person, ...record }: StoredWork): void {
  desk(person).write(`work/${keyPart(record.id)}`, record);
}

/** How many characters of the old text one edit has taken away. */
function cutLength(old: string, next: string): number {
  const shortest = Math.min(old.length, next.length);
  let start = 0;
  while (start < shortest && old[start] === next[start]) {
    start++;
  }
  let end = 0;
  while (start + end < shortest && old.at(-1 - end) === next.at(-1 - end)) {
    end++;
  }
  return old.length - start - end;
}

function deservesVersion(old: StoredWork, next: StoredWork): boolean {
  const cut = cutLength(old.text, next.text);
  return (
    Math.floor(old.changed / PERIOD_MS) !== Math.floor(next.changed / PERIOD_MS) ||
    cut >= Math.min(LARGE_CUT, Math.max(2, old.text.length / 2)) ||
    old.game?.map !== next.game?.map
  );
}

/** Another tab has changed it since this one read it. */
export function isStale(work: StoredWork): boolean {
  const present = find(work.person, work.id);
  return present !== undefined && present.changed !== work.changed;
}

/**
 * Changes the stored work, which may be later than `seen`. With a reason, or where the change
 * overwrites another tab's, what was there is kept as a version.
 */
export function change(
  seen: StoredWork,
  fields: Partial<Content>,
  reason?: versions.Reason,
): StoredWork {
  const present = find(seen.person, seen.id);
  const old = present ?? seen;
  const changed = Math.max(Date.now(), old.changed + 1);
  const content = contentOf({ ...old, ...fields });
  const edited = present?.text === content.text ? present.edited : changed;
  const next = { ...old, ...content, changed, edited };
  if (present && !isSame(present, next)) {
    if (reason || present.changed !== seen.changed) {
      versions.keep(present, reason ?? "tab");
    } else if (deservesVersion(present, next)) {
      versions.keep(present, "typing");
    }
  }
  write(next);
  return next;
}

/** The person has changed nothing, so the dates stay. The marks were for the old task. */
export function replaceTask(work: StoredWork, task: TaskSource): void {
  write({ ...work, task });
  versions.forgetMarks(work);
}

/** Takes in a work that is on no task, unless the very same is there already. */
export function adopt(person: Person, work: Work): StoredWork {
  const content = contentOf({ ...work, task: null });
  const isTwin = (known: StoredWork) =>
    !known.task && known.name === content.name && isSame(known, content);
  return all(person).find(isTwin) ?? change(unstored(person, content), {});
}

/**
 * Takes in a work with its date. Of it and the present one, the later is current and the other
 * becomes a version. True where it is now the current one.
 */
export function merge(work: StoredWork): boolean {
  const present = find(work.person, work.id);
  if (present && isSame(present, work)) {
    return true;
  }
  if (present && present.changed >= work.changed) {
    versions.keep(work, "file");
    return false;
  }
  if (present) {
    versions.keep(present, "file");
  }
  write(work);
  return true;
}

export function writtenBy({ person, id }: StoredWork): Written {
  return parseTexts(desk(person).read(`written/${keyPart(id)}`)?.files);
}

export function keepWritten({ person, id }: StoredWork, files: Written): void {
  const key = `written/${keyPart(id)}`;
  desk(person).remove(key);
  if (Object.keys(files).length > 0) {
    desk(person).write(key, { files }, MOST_WRITTEN_LENGTH);
  }
}

export function remove(work: StoredWork): void {
  desk(work.person).remove(`work/${keyPart(work.id)}`);
  versions.remove(work);
  keepWritten(work, {});
}

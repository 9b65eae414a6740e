// A person's whole desk as one file, to take away from a shared computer.

import { parseTexts, textOrNull } from "./content";
import * as desks from "./desks";
import * as localStore from "./local-store";
import * as progress from "./progress";
import * as release from "./release";
import * as versions from "./versions";
import * as works from "./works";

const FORMAT = "alg-works";
const VERSION = 2;
export const EXTENSION = ".algworks";

export interface Archive {
  version: unknown;
  person: desks.Person;
  works: unknown[];
  marks: unknown;
  variants: unknown;
  starts: unknown;
  attempts: unknown;
  hints: unknown;
}

function collect(owner: desks.Person): Archive {
  const whole = (work: works.StoredWork) => {
    const { person: _person, ...record } = work;
    const history = versions.all(work).map(({ key: _key, ...version }) => version);
    return { ...record, versions: history, written: works.writtenBy(work) };
  };
  return {
    version: VERSION,
    person: owner,
    works: works.all(owner).map(whole),
    marks: progress.marks.all(owner),
    variants: progress.variants.all(owner),
    starts: progress.starts.all(owner),
    attempts: progress.attempts.all(owner),
    hints: progress.allHints(owner),
  };
}

export function write(owner: desks.Person): string {
  return JSON.stringify({ format: FORMAT, ...collect(owner) }, null, 1);
}

/** Gives `undefined` where it is no archive that this page knows. */
export function parse(text: string): Archive | undefined {
  const file = localStore.parse(text, VERSION) ?? localStore.parse(text, 1);
  if (file?.format !== FORMAT || !Array.isArray(file.works)) {
    return undefined;
  }
  const { version, marks, variants, starts, attempts, hints } = file;
  const person = textOrNull(file.person) ?? desks.NAMELESS;
  return { version, person, works: file.works, marks, variants, starts, attempts, hints };
}

function numbersOf(value: unknown): [string, number][] {
  const entries = Object.entries(localStore.isFields(value) ? value : {});
  return entries.filter((entry): entry is [string, number] => typeof entry[1] === "number");
}

function restoreWork(work: works.StoredWork, record: localStore.Fields): void {
  const isCurrent = works.merge(work);
  for (const value of Array.isArray(record.versions) ? record.versions : []) {
    const version = versions.parseVersion(value);
    if (version) {
      versions.add(work, version);
    }
  }
  const present = works.writtenBy(work);
  const brought = parseTexts(record.written);
  works.keepWritten(work, isCurrent ? { ...present, ...brought } : { ...brought, ...present });
}

function parserOf(archive: Archive): typeof works.parseWork {
  return archive.version === VERSION ? works.parseWork : release.parseWork;
}

/** Those that are not damaged. */
export function worksIn(archive: Archive): works.StoredWork[] {
  return archive.works.flatMap((record) => parserOf(archive)(archive.person, record) ?? []);
}

/** Adds it to what is on the desk. Tells how many of its works are damaged. */
export function restore(owner: desks.Person, archive: Archive): number {
  const parseWork = parserOf(archive);
  let damaged = 0;
  for (const record of archive.works) {
    const work = parseWork(owner, record);
    if (work && localStore.isFields(record)) {
      restoreWork(work, record);
    } else {
      damaged++;
    }
  }
  for (const [origin, mark] of numbersOf(archive.marks)) {
    progress.record(owner, origin, mark);
  }
  for (const [id, variant] of numbersOf(archive.variants)) {
    progress.variants.set(owner, id, progress.variants.get(owner, id) ?? variant);
  }
  for (const [name, time] of numbersOf(archive.starts)) {
    progress.noteStart(owner, name, time);
  }
  for (const [id, count] of numbersOf(archive.attempts)) {
    progress.noteAttempts(owner, id, count);
  }
  const hints = localStore.isFields(archive.hints) ? archive.hints : {};
  for (const [id, taken] of Object.entries(hints)) {
    progress.noteHints(owner, id, taken);
  }
  return damaged;
}

/** Gives all that one person has to another name. */
export function move(from: desks.Person, to: desks.Person): void {
  const archive = collect(from);
  desks.clear(from);
  restore(to, archive);
}

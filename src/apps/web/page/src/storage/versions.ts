// The history of a work. Each version is a record of its own, which a full storage may give up.

import { type Content, contentOf, isSame, parseContent } from "./content";
import { desk, keyPart } from "./desks";
import { isFields } from "./local-store";
import type { StoredWork } from "./works";

const REASONS = ["typing", "check", "restart", "restore", "file", "tab", "field", "star"] as const;

/** Why a version was kept. */
export type Reason = (typeof REASONS)[number];

export interface Version extends Content {
  /** When it was made, in milliseconds. */
  changed: number;
  reason: Reason;
  /** Where it was checked. */
  mark: number | null;
  /** A course's own mark. */
  points: number | null;
}

type Place = Pick<StoredWork, "person" | "id">;

/** Of those that come by themselves. What a person has set aside stays while there is room. */
export const MOST_ROUTINE = 20;

function isRoutine({ reason }: Version): boolean {
  return reason === "typing" || reason === "check";
}

function worthOf(version: Version): number {
  return version.mark ? 1 + version.mark : Number(!isRoutine(version));
}

export function parseVersion(value: unknown): Version | undefined {
  const content = parseContent(value);
  if (!content || !isFields(value)) {
    return undefined;
  }
  return {
    ...content,
    changed: typeof value.changed === "number" ? value.changed : 0,
    reason: REASONS.find((known) => known === value.reason) ?? "file",
    mark: typeof value.mark === "number" ? value.mark : null,
    points: typeof value.points === "number" ? value.points : null,
  };
}

function startOf(work: Place): string {
  return `version/${keyPart(work.id)}/`;
}

/** The latest first. */
export function all(work: Place): (Version & { key: string })[] {
  const records = desk(work.person);
  const found = records.keys(startOf(work)).flatMap((key) => {
    const version = parseVersion(records.read(key));
    return version ? { ...version, key } : [];
  });
  return found.sort((a, b) => b.changed - a.changed);
}

/** The latest of those with the most points, if any has points. */
export function best<Found extends Version>(versions: Found[]): Found | undefined {
  const most = Math.max(1, ...versions.map(({ mark, points }) => points ?? mark ?? 0));
  return versions.find(({ mark, points }) => (points ?? mark) === most);
}

/** What a check gave for the very text that the work has now. */
export function markOf(work: StoredWork): number | undefined {
  return all(work).find(({ text, mark }) => text === work.text && mark !== null)?.mark ?? undefined;
}

/** The same content is kept once. */
export function add(work: Place, version: Version): void {
  const records = desk(work.person);
  const same = all(work).find((known) => isSame(known, version));
  const kept: Version = {
    ...contentOf(version),
    // The work has its task, whose text may be long.
    task: null,
    changed: Math.max(version.changed, same?.changed ?? 0),
    reason: same && (isRoutine(version) || same.reason === "star") ? same.reason : version.reason,
    mark: version.mark ?? same?.mark ?? null,
    points: version.points ?? same?.points ?? null,
  };
  const key = same?.key ?? startOf(work) + crypto.getRandomValues(new Uint32Array(1)).join();
  records.write(key, { ...kept, worth: worthOf(kept) });

  const versions = all(work);
  const precious = best(versions);
  for (const old of versions.filter(isRoutine).slice(MOST_ROUTINE)) {
    if (old !== precious) {
      records.remove(old.key);
    }
  }
}

/** Keeps the work as it is now. */
export function keep(
  work: StoredWork,
  reason: Reason,
  mark: number | null = null,
  points: number | null = null,
): void {
  add(work, { ...work, reason, mark, points });
}

export function forgetMarks(work: Place): void {
  for (const { key, ...version } of all(work)) {
    // It is still worth as much to the person.
    desk(work.person).write(key, { ...version, mark: null, worth: worthOf(version) });
  }
}

export function remove(work: Place): void {
  const records = desk(work.person);
  for (const key of records.keys(startOf(work))) {
    records.remove(key);
  }
}

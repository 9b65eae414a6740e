// A person's marks and stars, the examples that they have run, their variants and efforts.

import type { Rung } from "../engine/protocol";
import { desk, type Person, person } from "./desks";

export const FULL_MARK = 2;
/** A KuMir course gives its own mark too, out of this. */
export const COURSE_MARK = 10;

/** One number for each name. */
function table(field: "mark" | "variant" | "started" | "attempts") {
  const start = `${field}/`;
  const get = (owner: Person, name: string) => {
    const value = desk(owner).read(start + name)?.[field];
    return typeof value === "number" ? value : undefined;
  };
  return {
    get,
    set: (owner: Person, name: string, value: number) =>
      desk(owner).write(start + name, { [field]: value }),
    all(owner: Person): Record<string, number | undefined> {
      const keys = desk(owner).keys(start);
      const names = keys.map((key) => key.slice(start.length));
      return Object.fromEntries(names.map((name) => [name, get(owner, name)]));
    },
  };
}

/** By the works' origins. */
export const marks = table("mark");
/** By the homeworks' ids, for a pupil whom the class list gives none. */
export const variants = table("variant");
/** When a homework was begun, by its id, and when each of its tasks was, by the work's. */
export const starts = table("started");
/** How many times a work was checked, by its id. */
export const attempts = table("attempts");

/** The earliest one stays. */
export function noteStart(owner: Person, name: string, time: number): void {
  if (time < (starts.get(owner, name) ?? Infinity)) {
    starts.set(owner, name, time);
  }
}

/** The greatest number stays. */
export function noteAttempts(owner: Person, id: string, count: number): void {
  if (count > (attempts.get(owner, id) ?? 0)) {
    attempts.set(owner, id, count);
  }
}

const RUNGS: Rung[] = ["plan", "start", "question", "idea", "line", "edit"];

function rungsAmong(value: unknown): Rung[] {
  return RUNGS.filter((rung) => Array.isArray(value) && value.includes(rung));
}

/** The kinds of hint that were taken for a work, by its id. */
export function hintsTaken(owner: Person, id: string): Rung[] {
  return rungsAmong(desk(owner).read(`hints/${id}`)?.hints);
}

export function allHints(owner: Person): Record<string, Rung[]> {
  const keys = desk(owner).keys("hints/");
  const ids = keys.map((key) => key.slice("hints/".length));
  return Object.fromEntries(ids.map((id) => [id, hintsTaken(owner, id)]));
}

/** Those that were taken before stay. */
export function noteHints(owner: Person, id: string, taken: unknown): void {
  const known = hintsTaken(owner, id);
  const hints = rungsAmong([...known, ...rungsAmong(taken)]);
  if (hints.length > known.length) {
    desk(owner).write(`hints/${id}`, { hints });
  }
}

/** Of whoever works now. */
export function markOf(origin: string): number | undefined {
  return person.value === null ? undefined : marks.get(person.value, origin);
}

/** The name under which a course's own mark is kept. */
export function inCourse(origin: string): string {
  return `points:${origin}`;
}

/** A star is kept among the marks, and so goes wherever they go. */
function starOf(origin: string): string {
  return `star:${origin}`;
}

export function hasStar(origin: string): boolean {
  return markOf(starOf(origin)) !== undefined;
}

export function recordStar(owner: Person, origin: string): void {
  record(owner, starOf(origin), 1);
}

export function record(
  owner: Person,
  origin: string,
  mark: number,
  points: number | null = null,
): void {
  if (points !== null) {
    record(owner, inCourse(origin), points);
  }
  if (mark > (marks.get(owner, origin) ?? -1)) {
    marks.set(owner, origin, mark);
  }
}

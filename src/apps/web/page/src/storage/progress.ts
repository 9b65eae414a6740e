// A person's best mark for each task, the examples that they have run, and their variants.

import { desk, type Person, person } from "./desks";

export const FULL_MARK = 2;

/** One number for each name. */
function table(field: "mark" | "variant") {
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

/** Of whoever works now. */
export function markOf(origin: string): number | undefined {
  return person.value === null ? undefined : marks.get(person.value, origin);
}

export function record(owner: Person, origin: string, mark: number): void {
  if (mark > (marks.get(owner, origin) ?? -1)) {
    marks.set(owner, origin, mark);
  }
}

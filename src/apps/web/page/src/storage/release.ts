// What the first release stored, when all works lay in one heap. It goes to the first desk.

import { parseContent } from "./content";
import { NAMELESS, type Person } from "./desks";
import * as localStore from "./local-store";
import * as progress from "./progress";
import * as works from "./works";

/** The date or the mark that each record had when it was taken. */
const TAKEN = "taken";

/** Its works on one task get one id, so the latest is the work and the others are its versions. */
export function parseWork(person: Person, value: unknown): works.StoredWork | undefined {
  const task = parseContent(value)?.task;
  const isOnTask = task && localStore.isFields(value);
  return works.parseWork(person, isOnTask ? { ...value, origin: works.originOfTask(task) } : value);
}

/** The records are copied and not moved, since a handout of that release may still be in use. */
export function takeOver(): void {
  const taken = { ...localStore.read(TAKEN) };
  let hasNews = false;
  for (const key of [...localStore.keys("work/"), ...localStore.keys("mark/")]) {
    const record = localStore.read(key);
    const stamp = record?.changed ?? record?.mark ?? 0;
    if (!record || taken[key] === stamp) {
      continue;
    }
    const work = parseWork(NAMELESS, record);
    if (work) {
      works.merge(work);
    } else if (typeof record.mark === "number") {
      progress.record(NAMELESS, key.slice("mark/".length), record.mark);
    }
    taken[key] = stamp;
    hasNews = true;
  }
  // What stayed in memory must be taken again next time.
  if (hasNews && !localStore.hasUnstored.value) {
    localStore.jot(TAKEN, taken);
  }
}

/** They are a part of the first desk. */
export function erase(): void {
  for (const key of ["work/", "mark/", "pupil/", TAKEN].flatMap(localStore.keys)) {
    if (localStore.read(key)) {
      localStore.remove(key);
    }
  }
}

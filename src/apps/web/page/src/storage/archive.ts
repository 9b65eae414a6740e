// All of a pupil's works and marks as one file, to take away from a shared computer.

import * as progress from "./progress";
import * as shelf from "./shelf";
import * as works from "./works";

const FORMAT = "alg-works";
export const EXTENSION = ".algworks";

export function write(): string {
  const archive = { format: FORMAT, version: shelf.VERSION, works: works.all() };
  return JSON.stringify({ ...archive, marks: progress.all() }, null, 1);
}

/** Adds its works to the present ones. False where it is no archive that this page knows. */
export function read(text: string): boolean {
  const archive = shelf.parse(text);
  if (archive?.format !== FORMAT || !Array.isArray(archive.works)) {
    return false;
  }
  const found = archive.works.flatMap((work) => works.parseWork(work) ?? []);
  for (const work of found.reverse()) {
    works.adopt(work, work.origin);
  }
  const marks = shelf.isFields(archive.marks) ? archive.marks : {};
  for (const [origin, mark] of Object.entries(marks)) {
    if (typeof mark === "number") {
      progress.record(origin, mark);
    }
  }
  return true;
}

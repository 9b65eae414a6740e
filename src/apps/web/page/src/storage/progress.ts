// The best mark for each task, and the examples that have been run.

import * as shelf from "./shelf";

export const FULL_MARK = 2;
const START = "mark/";

export function markOf(origin: string): number | undefined {
  const mark = shelf.read(START + origin)?.mark;
  return typeof mark === "number" ? mark : undefined;
}

export function record(origin: string, mark: number): void {
  if (mark > (markOf(origin) ?? -1)) {
    shelf.write(START + origin, { mark });
  }
}

export function all(): Record<string, number | undefined> {
  const origins = shelf.keys(START).map((key) => key.slice(START.length));
  return Object.fromEntries(origins.map((origin) => [origin, markOf(origin)]));
}

// Records in the browser's local storage. What it refuses to take stays in memory.
// `docs/page.md` describes the records. One of an unknown version is left alone.

import { signal } from "@preact/signals";

export const VERSION = 1;

/** In Chromium all local files share one storage. */
const PREFIX = "alg/";

export type Fields = Record<string, unknown>;

const unstored = new Map<string, string>();

/** Something is only in memory, and would be lost with the tab. */
export const hasUnstored = signal(false);

/** Changes with every write, here or in another tab, so that lists are drawn anew. */
const revision = signal(0);
addEventListener("storage", () => revision.value++);

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** Gives `undefined` where it throws: a denied storage does so at a mere mention. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function parse(text: string | null | undefined): Fields | undefined {
  const record: unknown = attempt(() => JSON.parse(text ?? ""));
  return isFields(record) && record.version === VERSION ? record : undefined;
}

export function read(key: string): Fields | undefined {
  revision.value;
  return parse(unstored.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key)));
}

export function write(key: string, fields: object): void {
  const text = JSON.stringify({ ...fields, version: VERSION });
  try {
    localStorage.setItem(PREFIX + key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
  noteChange();
}

export function remove(key: string): void {
  unstored.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
  noteChange();
}

export function keys(start: string): string[] {
  revision.value;
  const stored = attempt(() => Object.keys(localStorage)) ?? [];
  const own = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...own, ...unstored.keys()])].filter((key) => key.startsWith(start));
}

function noteChange(): void {
  hasUnstored.value = unstored.size > 0;
  revision.value = revision.peek() + 1;
}

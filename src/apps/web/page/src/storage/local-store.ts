// Records in the browser's local storage. What it refuses to take stays in memory.
// `docs/page.md` describes the records. One of an unknown version is left alone.

import { signal } from "@preact/signals";

export const VERSION = 1;

export type Fields = Record<string, unknown>;

/** By their whole keys. */
const unstored = new Map<string, string>();

/** Something is only in memory, and would be lost with the tab. */
export const hasUnstored = signal(false);

const revision = signal(0);

/** After every write, here or in another tab, so that lists are drawn anew. */
export function noteChange(): void {
  hasUnstored.value = unstored.size > 0;
  revision.value = revision.peek() + 1;
}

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

export function parse(text: string | null | undefined, version = VERSION): Fields | undefined {
  const record: unknown = attempt(() => JSON.parse(text ?? ""));
  return isFields(record) && record.version === version ? record : undefined;
}

function store(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

function storedKeys(start: string): string[] {
  return (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(start));
}

/**
 * The desks lie apart from `alg/`. In Chromium all local files share one storage, and «Стереть всё»
 * in a handout of the first release erases all that is there.
 */
export const DESKS = { prefix: "alg-desk/", version: 2 };

/** A record with a `worth` may be given up. The least worth goes first, and of those the oldest. */
function spareRecords(): { key: string; size: number }[] {
  const spare = storedKeys(DESKS.prefix).flatMap((key) => {
    const text = localStorage.getItem(key) ?? "";
    const { worth, changed } = parse(text, DESKS.version) ?? {};
    const size = key.length + text.length;
    return typeof worth === "number" ? { key, size, worth, changed: Number(changed) } : [];
  });
  return spare.sort((a, b) => a.worth - b.worth || a.changed - b.changed);
}

function storeInPlaceOfSpare(key: string, text: string): boolean {
  const spare = spareRecords();
  const room = spare.reduce((sum, { size }) => sum + size, 0);
  const growth = text.length - (attempt(() => localStorage.getItem(key))?.length ?? 0);
  // Nothing is given up for a record that would not fit anyway.
  if (room < growth) {
    return false;
  }
  for (const record of spare) {
    localStorage.removeItem(record.key);
    if (store(key, text)) {
      return true;
    }
  }
  return false;
}

/** The records whose keys have one prefix. */
export function section(prefix: string, version: number) {
  const textOf = (fields: object) => JSON.stringify({ ...fields, version });
  return {
    read(key: string): Fields | undefined {
      revision.value;
      const text = unstored.get(prefix + key) ?? attempt(() => localStorage.getItem(prefix + key));
      return parse(text, version);
    },

    /** A record of more than `mostLength` characters stays in memory. */
    write(key: string, fields: object, mostLength = Infinity): void {
      const whole = prefix + key;
      const text = textOf(fields);
      if (text.length <= mostLength && (store(whole, text) || storeInPlaceOfSpare(whole, text))) {
        unstored.delete(whole);
      } else {
        unstored.set(whole, text);
      }
      noteChange();
    },

    /** For what nobody would miss: it is dropped where the storage refuses it. */
    jot(key: string, fields: object): void {
      store(prefix + key, textOf(fields));
      noteChange();
    },

    remove(key: string): void {
      unstored.delete(prefix + key);
      attempt(() => localStorage.removeItem(prefix + key));
      noteChange();
    },

    keys(start: string): string[] {
      revision.value;
      const held = [...unstored.keys()].filter((key) => key.startsWith(prefix + start));
      const all = new Set([...storedKeys(prefix + start), ...held]);
      return [...all].map((key) => key.slice(prefix.length));
    },
  };
}

/** What belongs to the computer and not to a person, such as the theme. */
export const { read, write, jot, remove, keys } = section("alg/", VERSION);

// The journal's records in IndexedDB. They are there only while a teacher calls this computer theirs.

import { clear, createStore, entries, get, getMany, keys, promisifyRequest } from "idb-keyval";
import type { JournalRecord } from "../engine/protocol";

/** The journal as it was last saved to a file. */
export interface Copy {
  revision: string;
  time: number;
}

/** That this computer is the teacher's own. */
interface Claim {
  copy: Copy | null;
}

/** A task that is being made. */
export interface TaskDraft {
  /** In the journal. Absent for a task that is not there yet. */
  id: string | null;
  text: string;
  /** As it was opened or last saved. */
  saved: string;
}

/** Numbers, so that no record has these keys. */
const CLAIM = 0;
const TASK_DRAFT = 1;

const store = createStore("alg-journal", "records");

/** A browser that denies its storage has none. */
export function readClaim(): Promise<Claim | undefined> {
  return Promise.resolve()
    .then(() => get<Claim>(CLAIM, store))
    .catch(() => undefined);
}

function recordsOf(pairs: [unknown, unknown][]): JournalRecord[] {
  return pairs.flatMap(([key, text]) =>
    typeof key === "string" && typeof text === "string" ? { key, text } : [],
  );
}

export async function readAll(): Promise<JournalRecord[]> {
  return recordsOf(await entries(store));
}

export async function readUnknown(known: Map<string, string>): Promise<JournalRecord[]> {
  const unknown = (await keys(store)).filter((key) => typeof key === "string" && !known.has(key));
  const texts = await getMany(unknown, store);
  return recordsOf(unknown.map((key, index) => [key, texts[index]]));
}

function putAll(table: IDBObjectStore, records: JournalRecord[]): void {
  for (const { key, text } of records) {
    table.put(text, key);
  }
}

export async function claim(records: JournalRecord[], copy: Copy | null): Promise<void> {
  await store("readwrite", (table) => {
    table.put({ copy } satisfies Claim, CLAIM);
    putAll(table, records);
    return promisifyRequest(table.transaction);
  });
}

/** In one transaction with a look at the claim, which another tab may have taken back. */
function whileClaimed(change: (table: IDBObjectStore) => void): Promise<boolean> {
  return store("readwrite", async (table) => {
    const claim = table.get(CLAIM);
    claim.onsuccess = () => claim.result && change(table);
    await promisifyRequest(table.transaction);
    return claim.result !== undefined;
  });
}

/** False where the computer is no longer the teacher's, and nothing was written. */
export function write(put: JournalRecord[], drop: string[]): Promise<boolean> {
  return whileClaimed((table) => {
    putAll(table, put);
    for (const key of drop) {
      table.delete(key);
    }
  });
}

export function writeCopy(copy: Copy): Promise<boolean> {
  return whileClaimed((table) => table.put({ copy } satisfies Claim, CLAIM));
}

export function readTaskDraft(): Promise<TaskDraft | undefined> {
  return get<TaskDraft>(TASK_DRAFT, store).catch(() => undefined);
}

export function writeTaskDraft(draft: TaskDraft | null): Promise<boolean> {
  return whileClaimed((table) => (draft ? table.put(draft, TASK_DRAFT) : table.delete(TASK_DRAFT)));
}

export function erase(): Promise<void> {
  return clear(store);
}

// KuMir's courses, which everybody at this browser shares. They are too large for local storage.

import { signal } from "@preact/signals";
import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import type { CourseOutline } from "../engine/protocol";

const VERSION = 1;
const OUTLINE = "outline/";
const PACK = "pack/";

export interface StoredCourse extends CourseOutline {
  version: number;
  id: string;
}

/** In the order of their titles. */
export const courses = signal<StoredCourse[]>([]);

const store = createStore("alg-courses", "courses");
/** Those that the browser has refused to keep. They last until the page is closed. */
const unstored = new Map<string, string>();

function show(all: StoredCourse[]): void {
  courses.value = all.sort((a, b) => a.title.localeCompare(b.title, "ru"));
}

function others(id: string): StoredCourse[] {
  return courses.value.filter((course) => course.id !== id);
}

async function readAll(): Promise<StoredCourse[]> {
  const own = (await keys<string>(store)).filter((key) => key.startsWith(OUTLINE));
  const records = await getMany<StoredCourse>(own, store);
  return records.flatMap((record) => (record?.version === VERSION ? [record] : []));
}

export async function load(): Promise<void> {
  show(await readAll().catch(() => []));
}

/** False where the browser does not keep it. */
export async function add(id: string, outline: CourseOutline, pack: string): Promise<boolean> {
  const course = { ...outline, id, version: VERSION };
  unstored.set(id, pack);
  show([...others(id), course]);
  try {
    await setMany(
      [
        [OUTLINE + id, course],
        [PACK + id, pack],
      ],
      store,
    );
    return unstored.delete(id);
  } catch {
    return false;
  }
}

/** All of the course, as Rust has packed it. Absent where another tab has removed it. */
export async function packOf(id: string): Promise<string | undefined> {
  return unstored.get(id) ?? get<string>(PACK + id, store).catch(() => undefined);
}

export async function remove(id: string): Promise<void> {
  if (!unstored.delete(id)) {
    await delMany([OUTLINE + id, PACK + id], store);
  }
  show(others(id));
}

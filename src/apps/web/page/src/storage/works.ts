// A pupil's works, each under a key of its own, so that two tabs meet only on the same work.

import type { Material, Work } from "../engine/protocol";
import * as shelf from "./shelf";

export interface StoredWork extends Work {
  id: string;
  /** The shipped material that it was started from. */
  origin: string | null;
  /** When it was last stored, in milliseconds; 0 if never. */
  changed: number;
}

const RULES = ["detective", "bonus"] as const;
const PREYS = ["person", "best", "random", "still"] as const;

export function originOf(material: Material): string {
  return "task" in material ? `task:${material.task}` : `example:${material.example}`;
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function unstored(work: Work, origin: string | null = null): StoredWork {
  return { ...content(work), id: newId(), origin, changed: 0 };
}

export function content({ name, text, field, setups, task, game }: Work): Work {
  return { name, text, field, setups, task, game };
}

function textOrNull(value: unknown): string | null {
  return typeof value === "string" ? value : null;
}

function parseSetups(value: unknown): Work["setups"] {
  const entries = Object.entries(shelf.isFields(value) ? value : {});
  return Object.fromEntries(
    entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, text]] : [])),
  );
}

function parseTask(value: unknown): Work["task"] {
  if (!shelf.isFields(value)) {
    return null;
  }
  if (typeof value.id === "string") {
    return { id: value.id };
  }
  return typeof value.text === "string" ? { text: value.text } : null;
}

function parseGame(value: unknown): Work["game"] {
  if (!shelf.isFields(value) || typeof value.map !== "string") {
    return null;
  }
  const rules = RULES.find((known) => known === value.rules);
  const prey = PREYS.find((known) => known === value.prey);
  return rules && prey ? { rules, map: value.map, prey } : null;
}

/** From storage, a link or a file, none of which can be trusted. */
export function parseWork(value: unknown): StoredWork | undefined {
  if (!shelf.isFields(value) || typeof value.name !== "string" || typeof value.text !== "string") {
    return undefined;
  }
  return {
    name: value.name,
    text: value.text,
    field: textOrNull(value.field),
    setups: parseSetups(value.setups),
    task: parseTask(value.task),
    game: parseGame(value.game),
    id: textOrNull(value.id) ?? newId(),
    origin: textOrNull(value.origin),
    changed: typeof value.changed === "number" ? value.changed : 0,
  };
}

export function find(id: string): StoredWork | undefined {
  return parseWork(shelf.read(`work/${id}`));
}

/** The latest first. */
export function all(): StoredWork[] {
  const works = shelf.keys("work/").flatMap((key) => parseWork(shelf.read(key)) ?? []);
  return works.sort((a, b) => b.changed - a.changed);
}

/** Where another tab has changed the work meanwhile, this one is stored as a copy. */
export function store(work: StoredWork): StoredWork {
  const present = find(work.id);
  const stored = { ...work, changed: Math.max(Date.now(), work.changed + 1) };
  if (present && present.changed !== work.changed) {
    stored.id = newId();
    stored.name = `${work.name} (копия)`;
  }
  shelf.write(`work/${stored.id}`, stored);
  return stored;
}

/** Takes in a work from outside beside the others, unless the very same is there already. */
export function adopt(work: Work, origin: string | null = null): StoredWork {
  const text = JSON.stringify(content(work));
  const same = all().find((known) => JSON.stringify(content(known)) === text);
  return same ?? store(unstored(work, origin));
}

export function remove(id: string): void {
  shelf.remove(`work/${id}`);
}

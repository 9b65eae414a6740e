// What a person has made in a work, as it is stored, versioned and carried in files.

import type { Work } from "../engine/protocol";
import { isFields } from "./local-store";

export interface Content extends Work {
  /** All the person's own fields. `field` is the one in use, or `null` on a task's sample. */
  fields: string[];
}

const RULES = ["detective", "bonus"] as const;
const PREYS = ["person", "best", "random", "still"] as const;

export function unique<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}

export function contentOf(work: Work & Partial<Content>): Content {
  const { name, text, field, setups, task, game, fields = [] } = work;
  const all = field === null || fields.includes(field) ? fields : [...fields, field];
  return { name, text, field, fields: all, setups, task, game };
}

/** Neither the name nor the choice among the fields is a part of what was made. */
export function isSame(first: Content, second: Content): boolean {
  const made = ({ text, fields, setups, game }: Content) =>
    JSON.stringify([text, fields, setups, game?.rules, game?.map, game?.prey]);
  return made(first) === made(second);
}

/** A changed own field takes its own place among the fields, and a changed sample joins them. */
export function withField({ field, fields }: Content, next: string | null): Partial<Content> {
  if (next === null) {
    return { field: null };
  }
  // On its way it may come to equal another field, which must not go along with it.
  const all = [...fields];
  all[field === null ? all.length : all.lastIndexOf(field)] = next;
  return { field: next, fields: all };
}

export function textOrNull(value: unknown): string | null {
  return typeof value === "string" ? value : null;
}

export function parseTexts(value: unknown): Record<string, string> {
  const entries = Object.entries(isFields(value) ? value : {});
  return Object.fromEntries(
    entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, text]] : [])),
  );
}

function parseTask(value: unknown): Work["task"] {
  if (!isFields(value)) {
    return null;
  }
  if (typeof value.id === "string") {
    return { id: value.id };
  }
  return typeof value.text === "string" ? { text: value.text } : null;
}

function parseGame(value: unknown): Work["game"] {
  if (!isFields(value) || typeof value.map !== "string") {
    return null;
  }
  const rules = RULES.find((known) => known === value.rules);
  const prey = PREYS.find((known) => known === value.prey);
  return rules && prey ? { rules, map: value.map, prey } : null;
}

/** From storage, a link or a file, none of which can be trusted. */
export function parseContent(value: unknown): Content | undefined {
  if (!isFields(value) || typeof value.name !== "string" || typeof value.text !== "string") {
    return undefined;
  }
  return contentOf({
    name: value.name,
    text: value.text,
    field: textOrNull(value.field),
    fields: Object.values(parseTexts(value.fields)),
    setups: parseTexts(value.setups),
    task: parseTask(value.task),
    game: parseGame(value.game),
  });
}

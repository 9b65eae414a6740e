// Each person has a desk: the records that are theirs alone.

import { signal } from "@preact/signals";
import * as localStore from "./local-store";

/** A person is known by their name. */
export type Person = string;

/** Whose desk a first visit starts on. */
export const NAMELESS: Person = "";

/** Who works in this tab; `null` until that is known. */
export const person = signal<Person | null>(null);

const everybody = localStore.section(localStore.DESKS.prefix, localStore.DESKS.version);

/** Makes any text one part of a key. */
export function keyPart(text: string): string {
  return text.replaceAll("%", "%25").replaceAll("/", "%2F");
}

export function desk(owner: Person) {
  return localStore.section(
    `${localStore.DESKS.prefix}${keyPart(owner)}/`,
    localStore.DESKS.version,
  );
}

/** Those with a name, in its order. */
export function people(): Person[] {
  const parts = new Set(everybody.keys("").map((key) => key.split("/")[0] ?? ""));
  const names = [...parts].flatMap(
    (part) => localStore.attempt(() => decodeURIComponent(part)) || [],
  );
  return names.sort((a, b) => a.localeCompare(b, "ru"));
}

/** Lists a person who has made nothing yet. */
export function add(owner: Person): void {
  desk(owner).jot("person", {});
}

export function listingKey(owner: Person): string {
  return `${localStore.DESKS.prefix}${keyPart(owner)}/person`;
}

export function clear(owner: Person): void {
  const records = desk(owner);
  for (const key of records.keys("")) {
    records.remove(key);
  }
}

/** Names that differ only in case, `ё`, signs and the order of words. */
export function isSameName(first: string, second: string): boolean {
  const words = (name: string) => {
    const folded = name.toLowerCase().replaceAll("ё", "е");
    return (folded.match(/[\p{L}\p{N}]+/gu) ?? [name]).sort().join(" ");
  };
  return words(first) === words(second);
}

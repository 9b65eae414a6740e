import type { ChangeSpec } from "@codemirror/state";

/** One change that leaves the common lines at both ends alone, and so their breakpoints. */
export function difference(old: string, next: string): ChangeSpec {
  const shorter = Math.min(old.length, next.length);
  let common = 0;
  while (common < shorter && old[common] === next[common]) {
    common++;
  }
  if (common === old.length && common === next.length) {
    return [];
  }
  const from = old.slice(0, common).lastIndexOf("\n") + 1;
  let tail = 0;
  while (from + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) {
    tail++;
  }
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}

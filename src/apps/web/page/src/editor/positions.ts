// The Rust side counts characters, and CodeMirror counts UTF-16 units.

import type { Line, Text } from "@codemirror/state";

export function lineAt(doc: Text, number: number): Line {
  return doc.line(Math.min(Math.max(number, 1), doc.lines));
}

export function offsetOf(doc: Text, number: number, column: number): number {
  const line = lineAt(doc, number);
  if (!/[\u{10000}-\u{10ffff}]/u.test(line.text)) {
    return Math.min(line.from + column - 1, line.to);
  }
  const before = [...line.text].slice(0, column - 1);
  return line.from + before.join("").length;
}

export function placeOf(doc: Text, offset: number): [line: number, column: number] {
  const line = doc.lineAt(offset);
  return [line.number, [...doc.sliceString(line.from, offset)].length + 1];
}

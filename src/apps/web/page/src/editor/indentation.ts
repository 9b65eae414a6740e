// The Rust side knows how far each line belongs. This keeps the lines that wait for its answer.

import { type ChangeSpec, type EditorState, StateEffect, StateField } from "@codemirror/state";
import type { LinesToIndent, Markup } from "../engine/protocol";
import { lineAt } from "./positions";

/** Offsets in the text. */
interface Waiting {
  new: number[];
  typed: number[];
}

export const forgetIndents = StateEffect.define<null>();

export const waitingLines = StateField.define<Waiting>({
  create: () => ({ new: [], typed: [] }),
  update(old, transaction) {
    if (transaction.effects.some((effect) => effect.is(forgetIndents))) {
      return { new: [], typed: [] };
    }
    const moved = (offset: number) => transaction.changes.mapPos(offset);
    const waiting = { new: old.new.map(moved), typed: old.typed.map(moved) };
    // Pasted text keeps its own layout.
    if (!transaction.isUserEvent("input") || transaction.isUserEvent("input.paste")) {
      return waiting;
    }
    transaction.changes.iterChanges((_from, _to, start, _end, inserted) => {
      const first = transaction.newDoc.lineAt(start).number;
      if (inserted.toString().trim() !== "") {
        waiting[transaction.isUserEvent("input.complete") ? "new" : "typed"].push(start);
      }
      for (let line = first + 1; line < first + inserted.lines; line++) {
        waiting.new.push(transaction.newDoc.line(line).from);
      }
    });
    return waiting;
  },
});

export function linesToIndent(state: EditorState): LinesToIndent {
  const numbers = (offsets: number[]) => [
    ...new Set(offsets.map((at) => state.doc.lineAt(at).number)),
  ];
  const waiting = state.field(waitingLines);
  return { new: numbers(waiting.new), typed: numbers(waiting.typed) };
}

export function indentChanges(state: EditorState, markup: Markup): ChangeSpec[] {
  const changes = [];
  for (const [number, spaces] of new Map(markup.indents)) {
    const line = lineAt(state.doc, number);
    const present = line.text.length - line.text.trimStart().length;
    if (present !== spaces) {
      changes.push({ from: line.from, to: line.from + present, insert: " ".repeat(spaces) });
    }
  }
  return changes;
}

// The lines that a course's task gives, and that no edit may change. Rust says which they are.

import {
  Annotation,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { lineAt } from "./positions";

interface Protection {
  texts: string[];
  marks: DecorationSet;
}

const MARK = Decoration.line({ class: "line-protected" });

/** By their numbers. */
export const protect = StateEffect.define<number[]>();
/** For a whole text that comes from the classroom or from the work's history. */
export const unguarded = Annotation.define<true>();

const protectedLines = StateField.define<Protection>({
  create: () => ({ texts: [], marks: Decoration.none }),
  update({ texts, marks }, { effects, changes, newDoc }) {
    const numbers = effects.find((effect) => effect.is(protect))?.value;
    if (!numbers) {
      return { texts, marks: marks.map(changes) };
    }
    const lines = numbers.map((number) => lineAt(newDoc, number));
    return {
      texts: lines.map(({ text }) => text.trim()),
      marks: Decoration.set(lines.map(({ from }) => MARK.range(from))),
    };
  },
  provide: (own) => EditorView.decorations.from(own, ({ marks }) => marks),
});

/** In their order, and with any indentation. */
function hasAll(doc: Text, texts: string[]): boolean {
  let found = 0;
  for (const line of doc.iterLines()) {
    found += Number(line.trim() === texts[found]);
  }
  return found === texts.length;
}

export function protection(refused: () => void): Extension {
  const guard = EditorState.transactionFilter.of((transaction) => {
    const { texts } = transaction.startState.field(protectedLines);
    const isFree =
      texts.length === 0 || !transaction.docChanged || transaction.annotation(unguarded);
    if (isFree || hasAll(transaction.newDoc, texts)) {
      return transaction;
    }
    refused();
    return [];
  });
  return [protectedLines, guard];
}

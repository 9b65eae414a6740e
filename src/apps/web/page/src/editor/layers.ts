// What is drawn over the text. Each layer moves with the edits until it is replaced.

import type { Diagnostic } from "@codemirror/lint";
import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Markup, Message, Note, Run } from "../engine/protocol";
import { lineAt, offsetOf } from "./positions";

type Decorations = Range<Decoration>[];

function layer(survivesEdits: boolean) {
  const replace = StateEffect.define<Decorations>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, transaction) {
      const effect = transaction.effects.find((candidate) => candidate.is(replace));
      if (effect) {
        return Decoration.set(effect.value, true);
      }
      if (transaction.docChanged && !survivesEdits) {
        return Decoration.none;
      }
      return decorations.map(transaction.changes);
    },
    provide: (own) => EditorView.decorations.from(own),
  });
  return { field, replace };
}

export const syntaxLayer = layer(true);
export const runLayer = layer(false);
export const suspectLayer = layer(false);
export const placeLayer = layer(true);
export const blankLayer = layer(false);

const marks = new Map<string, Decoration>();

function colour(kind: string): Decoration {
  const mark = marks.get(kind) ?? Decoration.mark({ class: `code-${kind}` });
  marks.set(kind, mark);
  return mark;
}

/** The textbook joins the first and the last line of a block with a bar. */
function bars(doc: Text, markup: Markup): Decorations {
  const columns = new Map<number, number[]>();
  for (const [first, last, column] of markup.bars) {
    for (let number = first + 1; number < last; number++) {
      const before = lineAt(doc, number).text.slice(0, column);
      if (before.trim() === "") {
        columns.set(number, [...(columns.get(number) ?? []), column]);
      }
    }
  }
  return [...columns].map(([number, own]) => {
    const layers = own.map(
      (column) => `var(--bar) calc(${column - 0.5}ch + 6px) 0/2px 100% no-repeat`,
    );
    const style = `background: ${layers.join(",")}`;
    return Decoration.line({ attributes: { style } }).range(lineAt(doc, number).from);
  });
}

export function syntax(doc: Text, markup: Markup): Decorations {
  const decorations = bars(doc, markup);
  for (const [line, column, endColumn, kind] of markup.colours) {
    const from = offsetOf(doc, line, column);
    const to = offsetOf(doc, line, endColumn);
    if (from < to) {
      decorations.push(colour(kind).range(from, to));
    }
  }
  return decorations;
}

export function underlines(doc: Text, messages: Message[]): Diagnostic[] {
  return messages.flatMap(({ range, isWarning, text }) => {
    if (!range) {
      return [];
    }
    const from = offsetOf(doc, range.line, range.column);
    const to = Math.max(from, offsetOf(doc, range.endLine, range.endColumn));
    return { from, to, severity: isWarning ? "warning" : "error", message: text } as const;
  });
}

/** A line's last pass, answer and assigned value. */
class MarginNote extends WidgetType {
  constructor(private readonly note: Note) {
    super();
  }

  eq(other: MarginNote): boolean {
    return JSON.stringify(other.note) === JSON.stringify(this.note);
  }

  toDOM(): HTMLElement {
    const { pass, answer, value, isFresh } = this.note;
    const element = document.createElement("span");
    element.className = isFresh ? "margin-note fresh" : "margin-note";
    const add = (kind: string, text: string) => {
      element.append(
        Object.assign(document.createElement("span"), { className: kind, textContent: text }),
      );
    };
    if (pass !== null) {
      add("pass", `проход ${pass}`);
    }
    if (answer !== null) {
      add(answer ? "yes" : "no", answer ? "да" : "нет");
    }
    if (value !== null) {
      add("value", `= ${value}`);
    }
    return element;
  }
}

export function runMarks(doc: Text, run: Run, hasFailed: boolean): Decorations {
  const current = Decoration.line({ class: hasFailed ? "line-failed" : "line-current" });
  const decorations = [current.range(lineAt(doc, run.range.line).from)];
  for (const [number, note] of Object.entries(run.notes)) {
    const widget = Decoration.widget({ widget: new MarginNote(note), side: 1 });
    decorations.push(widget.range(lineAt(doc, Number(number)).to));
  }
  return decorations;
}

export function suspect(doc: Text, line: number): Decorations {
  return [Decoration.line({ class: "line-suspect" }).range(lineAt(doc, line).from)];
}

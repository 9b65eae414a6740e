// A click on a line's number stops the program there.

import { type EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutterLineClass, lineNumbers } from "@codemirror/view";

class Breakpoint extends GutterMarker {
  elementClass = "breakpoint";
}

const marker = new Breakpoint();

/** Its value is the start of the line. */
export const toggleBreakpoint = StateEffect.define<number>();

const field = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, transaction) {
    const starts = new Set<number>();
    for (const cursor = old.iter(); cursor.value; cursor.next()) {
      starts.add(transaction.newDoc.lineAt(transaction.changes.mapPos(cursor.from, 1)).from);
    }
    for (const effect of transaction.effects) {
      if (effect.is(toggleBreakpoint) && !starts.delete(effect.value)) {
        starts.add(effect.value);
      }
    }
    return RangeSet.of(
      [...starts].map((start) => marker.range(start)),
      true,
    );
  },
  provide: (own) => gutterLineClass.from(own),
});

export function breakpointLines(state: EditorState): number[] {
  const lines = [];
  for (const cursor = state.field(field).iter(); cursor.value; cursor.next()) {
    lines.push(state.doc.lineAt(cursor.from).number);
  }
  return lines;
}

export const breakpoints = [
  field,
  lineNumbers({
    domEventHandlers: {
      mousedown(view, line) {
        view.dispatch({ effects: toggleBreakpoint.of(line.from) });
        return true;
      },
    },
  }),
];

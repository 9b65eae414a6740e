// Shows where the palette will write: the next command's place, the blanks and the operand.

import type { Range, Text } from "@codemirror/state";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { Guide, Wanted } from "../engine/protocol";
import { lineAt, offsetOf } from "./positions";

const NAMES: Record<Wanted, string> = {
  condition: "условие",
  value: "значение",
  variable: "имя",
  newName: "имя",
};

/** Its word comes from the style sheet, so that it is never taken for a part of the program. */
class Blank extends WidgetType {
  constructor(
    private readonly name: string,
    private readonly isNext: boolean,
  ) {
    super();
  }

  eq(other: Blank): boolean {
    return other.name === this.name && other.isNext === this.isNext;
  }

  toDOM(view: EditorView): HTMLElement {
    const element = document.createElement("span");
    element.className = this.isNext ? "blank next" : "blank";
    element.dataset.name = this.name;
    element.onclick = () => {
      view.dispatch({ selection: { anchor: view.posAtDOM(element) } });
      view.focus();
    };
    return element;
  }
}

export function placeMarks(doc: Text, { place }: Guide): Range<Decoration>[] {
  if (!place) {
    return [];
  }
  const mark = Decoration.line({
    class: place.isBelow ? "place below" : "place",
    attributes: { style: `--place: ${place.indent}ch` },
  });
  return [mark.range(lineAt(doc, place.line).from)];
}

export function blankMarks(doc: Text, { blanks, operand }: Guide): Range<Decoration>[] {
  const marks = blanks.map(({ at, wanted, isNext }) => {
    const widget = Decoration.widget({ widget: new Blank(NAMES[wanted], isNext), side: 1 });
    return widget.range(offsetOf(doc, at.line, at.column));
  });
  const [from = 0, to = 0] = operand?.map((end) => offsetOf(doc, end.line, end.column)) ?? [];
  if (from < to) {
    marks.push(Decoration.mark({ class: "operand" }).range(from, to));
  }
  return marks;
}

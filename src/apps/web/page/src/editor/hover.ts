// The short form of an entry of the reference, over the word that the pointer rests on.

import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip } from "@codemirror/view";
import type { Cursor, Hover } from "../engine/protocol";
import { offsetOf, placeOf } from "./positions";

/** Longer than a pointer rests on its way to a click. */
const REST_MS = 600;
/** A pointer that rests where it has just put the cursor asks nothing. */
const AFTER_CLICK_MS = 2 * REST_MS;

export interface HoverListener {
  hover(cursor: Cursor): Promise<Hover | null | undefined>;
  wantsEntry(id: string): void;
}

function card({ declaration, description, entry }: Hover, listener: HoverListener): HTMLElement {
  const dom = Object.assign(document.createElement("div"), { className: "hover-card" });
  const add = (tag: string, textContent: string) =>
    dom.appendChild(Object.assign(document.createElement(tag), { textContent }));
  add("pre", declaration);
  for (const paragraph of description.split("\n")) {
    add("p", paragraph);
  }
  const more = Object.assign(add("button", "Подробнее"), { type: "button", className: "link" });
  // The focus stays in the text.
  more.onmousedown = (event) => event.preventDefault();
  more.onclick = () => listener.wantsEntry(entry);
  return dom;
}

export function hoverCards(listener: HoverListener): Extension {
  let clicked = -AFTER_CLICK_MS;
  const clicks = EditorView.domEventObservers({
    pointerup() {
      clicked = performance.now();
    },
  });
  const cards = hoverTooltip(
    async ({ state: { doc } }, offset) => {
      if (performance.now() - clicked < AFTER_CLICK_MS) {
        return null;
      }
      const [line, column] = placeOf(doc, offset);
      const hover = await listener.hover({ line, column });
      if (!hover) {
        return null;
      }
      const { range } = hover;
      return {
        pos: offsetOf(doc, range.line, range.column),
        end: offsetOf(doc, range.endLine, range.endColumn),
        // Below the word it would stand between the pointer and the palette.
        above: true,
        create: () => ({ dom: card(hover, listener) }),
      };
    },
    { hoverTime: REST_MS, hideOnChange: true },
  );
  return [clicks, cards];
}

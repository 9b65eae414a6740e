// Many buttons to choose from, with a search box above them and arrow keys among them.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Direction, Point } from "../engine/protocol";
import { STEPS } from "../field/grid";
import { hasKeyboard } from "../state/device";
import { ARROWS } from "../state/keys";

/** «А21» is typed with either alphabet's letter. */
function plain(text: string): string {
  return text.toLowerCase().replaceAll("ё", "е").replaceAll("a", "а");
}

/** Whether the text has every word of the query. */
export function matches(text: string, query: string): boolean {
  const words = plain(query).split(/\s+/);
  return words.every((word) => plain(text).includes(word));
}

function cornerOf(element: Element): Point {
  const { x, y } = element.getBoundingClientRect();
  return { x, y };
}

/** Sideways they go in the order of reading; up and down, to the nearest in that direction. */
function neighbour(all: HTMLElement[], from: HTMLElement, way: Direction): HTMLElement | undefined {
  const step = STEPS[way];
  if (step.x !== 0) {
    return all[all.indexOf(from) + step.x];
  }
  const start = cornerOf(from);
  const distance = (button: HTMLElement) => {
    const { x, y } = cornerOf(button);
    return Math.abs(y - start.y) + Math.abs(x - start.x) / 10;
  };
  const ahead = all.filter((button) => (cornerOf(button).y - start.y) * step.y > 1);
  return ahead.sort((a, b) => distance(a) - distance(b))[0];
}

export function moveByArrows(event: KeyboardEvent): void {
  const way = ARROWS[event.code];
  const from = event.target as HTMLElement;
  const isTyping = from.matches("select") || (from.matches("input") && way !== "down");
  if (way && !isTyping && !event.altKey) {
    event.preventDefault();
    const list = event.currentTarget as Element;
    neighbour([...list.querySelectorAll<HTMLElement>("input, button")], from, way)?.focus();
  }
}

interface Props {
  label: string;
  onSearch(query: string): void;
  children: ComponentChildren;
}

export function Chooser({ label, onSearch, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    // A phone's keyboard would cover the list.
    if (hasKeyboard.value) {
      form.current?.querySelector("input")?.focus();
    }
  }, []);
  const openFirst = (event: Event) => {
    event.preventDefault();
    form.current?.querySelector("button")?.click();
  };
  return (
    <form ref={form} class="chooser" onKeyDown={moveByArrows} onSubmit={openFirst}>
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onInput={(event) => onSearch(event.currentTarget.value)}
      />
      {children}
    </form>
  );
}

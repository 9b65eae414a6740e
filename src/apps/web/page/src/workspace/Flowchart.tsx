// The program's flowchart, in which the present step and the way to it light up.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../state/classroom";
import { markup, view } from "../state/signals";

const PIXELS_IN_REM = 15;

function keepInSight(frame: HTMLElement, figure: Element): void {
  const outer = frame.getBoundingClientRect();
  const inner = figure.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

export function Flowchart() {
  const frame = useRef<HTMLElement>(null);
  const [svg, setSvg] = useState<string | null | undefined>();
  useEffect(() => {
    ask("flowchart", null).then(setSvg);
  }, [markup.value]);

  useEffect(() => {
    // The Rust side has escaped the pupil's text in it.
    const picture = svg && new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    if (picture) {
      // It grows with the rest of the page.
      picture.style.width = `${Number(picture.getAttribute("width")) / PIXELS_IN_REM}rem`;
    }
    frame.current?.replaceChildren(...(picture ? [picture] : []));
  }, [svg]);

  const lit = view.value?.run?.lit;
  useEffect(() => {
    const element = frame.current;
    element?.querySelectorAll(".wire").forEach((wire, index) => {
      wire.classList.toggle("lit", lit?.wires.includes(index) ?? false);
    });
    element?.querySelectorAll(".figure").forEach((figure, index) => {
      if (figure.classList.toggle("lit", lit?.figure === index)) {
        keepInSight(element, figure);
      }
    });
  }, [svg, lit]);

  return (
    <>
      {svg === null && (
        <p class="empty">
          Блок-схема рисуется для программы без ошибок, не длиннее нескольких сотен строк.
        </p>
      )}
      <section
        class="flowchart"
        ref={frame}
        hidden={svg === null}
        aria-label="Блок-схема"
        tabIndex={0}
      />
    </>
  );
}

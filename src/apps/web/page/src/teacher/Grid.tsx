// A table of marks. Its names and its last column stay in sight, and the arrows move in it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { moveByArrows } from "../parts/Chooser";

export function Grid({ label, children }: { label: string; children: ComponentChildren }) {
  const section = useRef<HTMLElement>(null);
  const last = useRef<EventTarget | null>(null);
  // Tab stops at one button, and not at each of hundreds.
  const leaveOneStop = () => {
    const buttons = Array.from(section.current?.querySelectorAll("button") ?? []);
    const stop = buttons.find((button) => button === last.current) ?? buttons[0];
    for (const button of buttons) {
      button.tabIndex = button === stop ? 0 : -1;
    }
  };
  useLayoutEffect(leaveOneStop);
  const noteFocus = ({ target }: Event) => {
    last.current = target;
    leaveOneStop();
  };
  return (
    <section ref={section} class="scrolled" aria-label={label} tabIndex={0}>
      <table class="register" onKeyDown={moveByArrows} onFocusIn={noteFocus}>
        {children}
      </table>
    </section>
  );
}

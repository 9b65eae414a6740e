// A button that drops a list of commands.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { hasKeyboard } from "../state/device";
import { Icon, type IconName } from "./Icon";

interface ItemProps {
  label: string;
  onClick(): unknown;
  shortcut?: string;
}

export function MenuItem({ label, onClick, shortcut }: ItemProps) {
  return (
    <button
      type="button"
      class="button quiet"
      aria-label={label}
      aria-keyshortcuts={shortcut?.replace("Ctrl", "Control")}
      onClick={(event) => {
        event.currentTarget.closest("details")?.removeAttribute("open");
        onClick();
      }}
    >
      {label}
      {shortcut && hasKeyboard.value && <kbd>{shortcut}</kbd>}
    </button>
  );
}

interface Props {
  label: string;
  /** It stands for the label where room is short. */
  icon?: IconName;
  children: ComponentChildren;
}

export function Menu({ label, icon, children }: Props) {
  const menu = useRef<HTMLDetailsElement>(null);
  const closeUnlessIn = (target: EventTarget | null) => {
    if (!menu.current?.contains(target as Node | null)) {
      menu.current?.removeAttribute("open");
    }
  };
  useEffect(() => {
    const press = (event: Event) => closeUnlessIn(event.target);
    addEventListener("pointerdown", press);
    return () => removeEventListener("pointerdown", press);
  }, []);
  const closeByKey = (event: KeyboardEvent) => {
    if (event.key === "Escape" && menu.current?.open) {
      // Or the same key would stop the run.
      event.preventDefault();
      menu.current.open = false;
      menu.current.querySelector("summary")?.focus();
    }
  };
  return (
    <details
      ref={menu}
      class="menu"
      onFocusOut={({ relatedTarget }) => relatedTarget && closeUnlessIn(relatedTarget)}
      onKeyDown={closeByKey}
    >
      <summary class={icon ? "button quiet short" : "button quiet"} title={label}>
        {icon && <Icon name={icon} />}
        <span class="label">{label}</span>
        {!icon && <Icon name="more" />}
      </summary>
      <div class="menu-items">{children}</div>
    </details>
  );
}

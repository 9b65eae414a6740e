// A window over the page. It stays mounted, so that the browser gives the focus back.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { hasKeyboard } from "../state/device";
import { Button } from "./Button";

interface Props {
  /** With none, the window is closed. */
  title: string | null;
  onClose(): void;
  isWide?: boolean;
  children: ComponentChildren;
}

export function Modal({ title, onClose, isWide, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    if (title === null) {
      element.current?.close();
    } else if (!element.current?.open) {
      element.current?.showModal();
      // A phone's keyboard would cover the list that is searched.
      if (hasKeyboard.value) {
        element.current?.querySelector<HTMLElement>("[type=search]")?.focus();
      }
    }
  });
  // Only the owner closes it, and may have something to show first.
  const cancel = (event: Event) => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog ref={element} class={isWide ? "wide" : ""} onCancel={cancel} aria-labelledby={titleId}>
      {title !== null && (
        <>
          <div class="row">
            <h2 id={titleId} class="grow">
              {title}
            </h2>
            <Button label="Закрыть" icon="close" look="bare quiet" onClick={onClose} />
          </div>
          {children}
        </>
      )}
    </dialog>
  );
}

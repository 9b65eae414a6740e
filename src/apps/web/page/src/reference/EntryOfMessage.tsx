import { settings } from "../state/handout";
import { openEntry } from "./state";

/** The way from a message to its entry. That tells how to mend it, so it is a hint. */
export function EntryOfMessage({ code }: { code: string }) {
  const open = ({ currentTarget }: { currentTarget: Element }) => {
    // A modal window would cover the reference.
    currentTarget.closest("dialog")?.dispatchEvent(new Event("cancel"));
    openEntry(code);
  };
  if (!settings().hints) {
    return null;
  }
  return (
    <button type="button" class="link" onClick={open}>
      Что это значит?
    </button>
  );
}

// A passing message. It has a place of its own, and covers nothing.

import { computed } from "@preact/signals";
import { isFolded } from "../state/panes";
import { notice, screen } from "../state/signals";
import { withoutKeys } from "../wording";

/** Above the field it moves neither the editor nor a button that is about to be pressed. */
const place = computed(() =>
  screen.value === "workspace" && !isFolded("result") ? "result" : "page",
);

export function Notice({ at }: { at: typeof place.value }) {
  const text = place.value === at && notice.value;
  return <div aria-live="polite">{text && <p class="notice">{withoutKeys(text)}</p>}</div>;
}

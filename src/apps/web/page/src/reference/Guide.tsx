// A page of the guide. Its HTML comes from the controller, which escapes all text.

import { openEntry } from "./state";
import { useLeafFocus } from "./useLeafFocus";
import { useReply } from "./useReply";

/** In the reference's trail, a page of the guide goes by the name of its file. */
export function isGuidePage(id: string): boolean {
  return id.endsWith(".md");
}

export function GuideLink({ label }: { label: string }) {
  return (
    <button type="button" class="link" onClick={() => openEntry("guide.ru.md")}>
      {label}
    </button>
  );
}

function follow({ target }: MouseEvent): void {
  const page = (target as Element).closest<HTMLElement>("[data-page]")?.dataset.page;
  if (page) {
    openEntry(page);
  }
}

export function Guide({ id }: { id: string }) {
  const html = useReply("referenceGuide", id) ?? "";
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the clicks come from buttons inside.
    <article
      ref={useLeafFocus(html)}
      class="leaf guide-page"
      tabIndex={0}
      aria-label="Руководство"
      onClick={follow}
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}

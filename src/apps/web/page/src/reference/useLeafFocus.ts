import { useEffect, useRef } from "preact/hooks";

/** The button that led to a page is gone, so the page takes the focus, unless someone is typing. */
export function useLeafFocus(content: unknown) {
  const leaf = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest(".workspace, .reference > form")) {
      leaf.current?.focus();
    }
  }, [content]);
  return leaf;
}

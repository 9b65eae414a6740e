// A statement from a course, in its own formatting. It is a stranger's HTML, so only its text and
// the elements and attributes that are listed here are copied into the page.

import { useLayoutEffect, useRef } from "preact/hooks";

const words = (text: string) => new Set(text.split(/\s+/));

const ELEMENTS =
  words(`b big blockquote br caption center cite code col colgroup dd del div dl dt em
  figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark nobr ol p pre q s samp small span
  strike strong style sub sup table tbody td tfoot th thead tr tt u ul var`);
/** Any other element gives way to its content. */
const DROPPED = words("script title noscript iframe object select textarea svg audio video");
const ATTRIBUTES = words(`align alt bgcolor border cellpadding cellspacing class color colspan face
  height hspace id nowrap rowspan size span start style type valign vspace width`);

const BASE_STYLE =
  "img { max-width: 100%; height: auto } p { margin: 0.35em 0 } h1, h2 { font-size: 1.1em }";

/** The page's policy forbids all loading too. Here a style is kept from even trying. */
function withoutAddresses(css: string): string {
  return css.replaceAll("\\", "").replace(/(url|image-set|src)(?=\()|(?<=@)import/gi, "none");
}

function copyElement(element: Element): Element {
  const copy = document.createElement(element.localName);
  for (const { name, value } of element.attributes) {
    if (ATTRIBUTES.has(name) || (name === "src" && value.startsWith("data:image/"))) {
      copy.setAttribute(name, name === "style" ? withoutAddresses(value) : value);
    }
  }
  if (copy instanceof HTMLStyleElement) {
    copy.textContent = withoutAddresses(element.textContent);
  } else {
    copy.append(contentOf(element));
  }
  return copy;
}

function contentOf(parent: Element): DocumentFragment {
  const content = document.createDocumentFragment();
  for (const node of parent.childNodes) {
    if (node instanceof Text) {
      content.append(node.data);
    } else if (node instanceof Element && !DROPPED.has(node.localName)) {
      content.append(ELEMENTS.has(node.localName) ? copyElement(node) : contentOf(node));
    }
  }
  return content;
}

export function Statement({ html }: { html: string }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A shadow root keeps its style sheets from the rest of the page.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const parsed = new DOMParser().parseFromString(
      `<style>${BASE_STYLE}</style>${html}`,
      "text/html",
    );
    root?.replaceChildren(contentOf(parsed.documentElement));
  }, [html]);
  // Its colours and pictures were chosen for a white page.
  const needsPaper = /color|<img/i.test(html);
  return (
    <div class={needsPaper ? "course-statement paper" : "course-statement"}>
      <div ref={host} />
    </div>
  );
}

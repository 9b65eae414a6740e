// Between a step's text and its task. In a small pane, the task would go unnoticed under the text.

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../parts/Button";

/** Of the statement's first line, which must be in sight. */
const LINE_PIXELS = 24;

export function ToStatement() {
  const start = useRef<HTMLHRElement>(null);
  const [isBelow, setBelow] = useState(false);
  useEffect(() => {
    const note = (entries: IntersectionObserverEntry[]) => {
      for (const { boundingClientRect, rootBounds } of entries) {
        setBelow(boundingClientRect.top > (rootBounds?.bottom ?? Infinity));
      }
    };
    const root = start.current?.parentElement;
    const watcher = new IntersectionObserver(note, {
      root,
      rootMargin: `0px 0px -${LINE_PIXELS}px`,
    });
    if (start.current) {
      watcher.observe(start.current);
    }
    return () => watcher.disconnect();
  }, []);
  const show = () => start.current?.parentElement?.scrollTo({ top: start.current.offsetTop });
  return (
    <>
      <div class="to-statement">
        {isBelow && <Button label="Условие задачи" icon="down" onClick={show} />}
      </div>
      <hr ref={start} />
    </>
  );
}

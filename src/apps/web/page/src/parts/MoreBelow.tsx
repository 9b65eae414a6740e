// A button at the foot of a scrolling pane, while this place in its text is out of sight below.

import { useEffect, useRef, useState } from "preact/hooks";
import { shape } from "../state/device";
import { Button } from "./Button";

/** Of the text that follows the place, which must be in sight too. */
const LINE_PIXELS = 24;

function useIsBelow<Place extends HTMLElement>(margin: number) {
  const place = useRef<Place>(null);
  const [isBelow, setBelow] = useState(false);
  useEffect(() => {
    const note = (entries: IntersectionObserverEntry[]) => {
      for (const { boundingClientRect, rootBounds } of entries) {
        setBelow(boundingClientRect.top > (rootBounds?.bottom ?? Infinity));
      }
    };
    const root = place.current?.parentElement;
    const watcher = new IntersectionObserver(note, { root, rootMargin: `0px 0px ${-margin}px` });
    if (place.current) {
      watcher.observe(place.current);
    }
    return () => watcher.disconnect();
  }, [margin]);
  return [place, isBelow] as const;
}

/** Between a step's text and its task, which would go unnoticed under the text in a small pane. */
export function ToStatement() {
  const [start, isBelow] = useIsBelow<HTMLHRElement>(LINE_PIXELS);
  const show = () => {
    const pane = start.current?.parentElement;
    // The step's heading may stay at the top, over the text.
    const heading = pane?.querySelector(".lesson > .row")?.clientHeight ?? 0;
    pane?.scrollTo({
      top: (start.current?.offsetTop ?? 0) - (shape.value === "tall" ? heading : 0),
    });
  };
  return (
    <>
      <div class="more-below">
        {isBelow && <Button label="Условие задачи" icon="down" onClick={show} />}
      </div>
      <hr ref={start} />
    </>
  );
}

/** After a statement, whose cut may fall between two lines and look like its end. */
export function ToEnd() {
  const [end, isBelow] = useIsBelow<HTMLDivElement>(0);
  const show = () => {
    const pane = end.current?.parentElement;
    pane?.scrollBy({ top: pane.clientHeight - 2 * LINE_PIXELS });
  };
  return (
    <>
      <div class="more-below">
        {isBelow && <Button label="Читать дальше" icon="down" onClick={show} />}
      </div>
      <div ref={end} />
    </>
  );
}

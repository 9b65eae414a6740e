// Small still pictures.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Exhibit, Material, Picture } from "../engine/protocol";
import { Stage } from "../field/stage";
import { engine } from "../state/classroom";
import { isDark } from "../state/theme";
import { originOf } from "../storage/works";

export function Thumbnail({ picture }: { picture: Picture | null }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current || !picture) {
      return;
    }
    const stage = new Stage(canvas.current);
    stage.show(picture, 0);
    return () => stage.close();
  }, [picture, isDark.value]);
  return <canvas class="thumbnail" ref={canvas} />;
}

export function Exhibits({ exhibits }: { exhibits: Exhibit[] }) {
  return (
    <span class="exhibits">
      {exhibits.map((exhibit) => (
        <span key={exhibit.caption} class={"text" in exhibit ? "exhibit" : "exhibit drawn"}>
          {exhibit.caption && <span class="aside">{exhibit.caption}</span>}
          {"text" in exhibit ? (
            <samp>{exhibit.text}</samp>
          ) : (
            <Thumbnail picture={exhibit.picture} />
          )}
        </span>
      ))}
    </span>
  );
}

const previews = new Map<string, Promise<Exhibit[] | undefined>>();

/** It is made when it comes into sight, since a list has hundreds. */
export function Preview({ material }: { material: Material }) {
  const [exhibits, setExhibits] = useState<Exhibit[]>();
  const place = useRef<HTMLDivElement>(null);
  const origin = originOf(material);
  useEffect(() => {
    const watcher = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) {
        const preview = previews.get(origin) ?? engine.ask("preview", material);
        previews.set(origin, preview);
        preview.then((found) => setExhibits(found ?? []));
      }
    });
    if (place.current) {
      watcher.observe(place.current);
    }
    return () => watcher.disconnect();
  }, [origin]);
  return exhibits ? <Cover exhibits={exhibits} /> : <div class="thumbnail" ref={place} />;
}

/** The top of a card. */
export function Cover({ exhibits }: { exhibits: Exhibit[] }) {
  const [first] = exhibits;
  if (first && "text" in first) {
    // Otherwise a screen reader says the sample before the title of the button that it decorates.
    return (
      <div class="thumbnail" aria-hidden="true">
        <Exhibits exhibits={exhibits} />
      </div>
    );
  }
  return <Thumbnail picture={first?.picture ?? null} />;
}

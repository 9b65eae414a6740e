// Small still pictures.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Material, Picture } from "../engine/protocol";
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

const previews = new Map<string, Promise<Picture | null | undefined>>();

export function Preview({ material }: { material: Material }) {
  const [picture, setPicture] = useState<Picture | null>(null);
  const origin = originOf(material);
  useEffect(() => {
    const preview = previews.get(origin) ?? engine.ask("preview", material);
    previews.set(origin, preview);
    preview.then((found) => setPicture(found ?? null));
  }, [origin]);
  return <Thumbnail picture={picture} />;
}

import { useEffect, useState } from "preact/hooks";
import type { Picture } from "../engine/protocol";
import { engine } from "../state/classroom";
import { Thumbnail } from "./Thumbnail";

/** `text` is that of a `.field` file. */
export function FieldThumbnail({ text }: { text: string }) {
  const [picture, setPicture] = useState<Picture | null>(null);
  useEffect(() => {
    engine.ask("fieldPicture", text).then((found) => setPicture(found ?? null));
  }, [text]);
  return <Thumbnail picture={picture} />;
}

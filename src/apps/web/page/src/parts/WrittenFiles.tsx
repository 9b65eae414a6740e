// The files that the open work's program has written.

import { type Bytes, fromBase64 } from "../bytes";
import { download } from "../state/download";
import { writtenFiles } from "../state/files";
import { attempt } from "../storage/local-store";
import { Button } from "./Button";

const SHOWN_BYTES = 20_000;
/** In Base64. */
const PNG_START = "iVBORw0KGg";

/** A program writes UTF-8 unless it has chosen an encoding, which is then usually Windows's. */
function startOf(bytes: Bytes): string {
  const start = bytes.subarray(0, SHOWN_BYTES);
  const strict = new TextDecoder("utf-8", { fatal: true });
  const text = attempt(() => strict.decode(start, { stream: true }));
  return text ?? new TextDecoder("windows-1251").decode(start);
}

function File({ name, content }: { name: string; content: string }) {
  const bytes = attempt(() => fromBase64(content)) ?? new Uint8Array();
  const isPicture = content.startsWith(PNG_START);
  return (
    <>
      <div class="row">
        <h3 class="grow">{name}</h3>
        <Button label="Сохранить" onClick={() => download(name, bytes)} />
      </div>
      <section class="kept-text" aria-label={name} tabIndex={0}>
        {isPicture ? (
          <img src={`data:image/png;base64,${content}`} alt={name} />
        ) : (
          <pre>{startOf(bytes)}</pre>
        )}
      </section>
      {!isPicture && bytes.length > SHOWN_BYTES && (
        <p class="aside">Здесь только начало. Сохраните файл, чтобы прочитать его целиком.</p>
      )}
    </>
  );
}

export function WrittenFiles() {
  return (
    <>
      {writtenFiles().map(([name, content]) => (
        <File key={name} name={name} content={content} />
      ))}
    </>
  );
}

// An entry of the reference. Its examples run in the panel, apart from the open work.

import { useEffect, useRef, useState } from "preact/hooks";
import type { EntryLink, ExamplePlace, ExampleRun, Listing } from "../engine/protocol";
import { Button } from "../parts/Button";
import { MessageCard } from "../parts/MessageCard";
import { Paragraphs } from "../parts/Paragraphs";
import { Exhibits } from "../parts/Thumbnail";
import { engine } from "../state/classroom";
import { homework } from "../state/handout";
import { person } from "../storage/desks";
import { editExample, openEntry } from "./state";
import { useLeafFocus } from "./useLeafFocus";
import { useReply } from "./useReply";

export function EntryButton({ link }: { link: EntryLink }) {
  return (
    <button type="button" class="link" onClick={() => openEntry(link.id)}>
      {link.title}
    </button>
  );
}

function Printed({ caption, text }: { caption: string; text: string }) {
  return (
    <div>
      <span class="eyebrow">{caption}</span>
      <pre>{text}</pre>
    </div>
  );
}

function Outcome({ run: { printed, end, messages } }: { run: ExampleRun }) {
  const isSilent = printed === "" && end.length + messages.length === 0;
  return (
    <>
      {messages.map((message, index) => (
        <MessageCard key={index} message={message} isInReference />
      ))}
      {end.length > 0 && <Exhibits exhibits={end} />}
      {printed !== "" && <Printed caption="Программа напечатала" text={printed} />}
      {isSilent && <p>Программа выполнилась без ошибок.</p>}
    </>
  );
}

function Example({ listing, place }: { listing: Listing; place: ExamplePlace }) {
  const [input, setInput] = useState(listing.input ?? "");
  const [run, setRun] = useState<ExampleRun>();
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (run) {
      outcome.current?.scrollIntoView({ block: "nearest" });
    }
  }, [run]);

  const start = async () => setRun(await engine.ask("referenceRun", [place, input]));
  const isAsGiven = !run && input === (listing.input ?? "");
  // A pupil with a homework keeps to its tasks.
  const mayEdit = !homework && person.value !== null;
  return (
    <section class="example" aria-label={listing.caption}>
      <h3>{listing.caption}</h3>
      <pre class="listing">
        {listing.lines.map((pieces, number) => (
          <code key={number}>
            {pieces.map(([text, kind], index) => (
              <span key={index} class={kind ? `code-${kind}` : undefined}>
                {text}
              </span>
            ))}
          </code>
        ))}
      </pre>
      {listing.start.length > 0 && <Exhibits exhibits={listing.start} />}
      {listing.input !== null && (
        <label class="row">
          Ввод
          <input
            class="grow"
            value={input}
            onInput={(event) => setInput(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && start()}
          />
        </label>
      )}
      {listing.isRunnable && (
        <div class="row wrap">
          <Button label="Запустить" icon="play" look="primary" onClick={start} />
          {mayEdit && <Button label="В редактор" onClick={() => editExample(place)} />}
        </div>
      )}
      {isAsGiven && listing.output && <Printed caption="Должно получиться" text={listing.output} />}
      <div ref={outcome} class="outcome" aria-live="polite">
        {run && <Outcome run={run} />}
      </div>
    </section>
  );
}

export function Article({ id }: { id: string }) {
  const article = useReply("referenceEntry", id);
  const leaf = useLeafFocus(article);
  if (!article) {
    return null;
  }
  return (
    <article ref={leaf} class="leaf" tabIndex={0} aria-label={article.title}>
      <h2>
        <span class="eyebrow">{article.section}</span> {article.title}
      </h2>
      <p>{article.summary}</p>
      {article.form && <pre class="usage">{article.form}</pre>}
      {article.arguments.length > 0 && (
        <ul class="arguments">
          {article.arguments.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      <Paragraphs text={article.text} />
      {article.examples.map((listing, index) => (
        <Example key={index} listing={listing} place={{ entry: id, index }} />
      ))}
      {article.related.length > 0 && (
        <>
          <h3>Смотрите также</h3>
          <ul class="related">
            {article.related.map((link) => (
              <li key={link.id}>
                <EntryButton link={link} />
              </li>
            ))}
          </ul>
        </>
      )}
    </article>
  );
}

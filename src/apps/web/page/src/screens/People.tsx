// Who works at this computer now.

import { useRef } from "preact/hooks";
import { Button } from "../parts/Button";
import { homework, settings } from "../state/handout";
import { introduce, sit } from "../state/people";
import { goTo } from "../state/signals";
import { NAMELESS, type Person, people, person } from "../storage/desks";

/** In the header, so that the next pupil sees whose works are open. */
export function Who() {
  if (person.value === null) {
    return null;
  }
  return (
    <button type="button" class="button who" title="Кто работает?" onClick={() => goTo("people")}>
      <span>{person.value || "Кто работает?"}</span>
    </button>
  );
}

export function NameForm({ action, submit }: { action: string; submit(name: string): unknown }) {
  const input = useRef<HTMLInputElement>(null);
  const send = (event: Event) => {
    event.preventDefault();
    submit(input.current?.value ?? "");
  };
  return (
    <form class="row wrap" onSubmit={send}>
      <label class="row wrap">
        Фамилия и имя:
        <input ref={input} list="class" required maxLength={80} autoComplete="off" />
      </label>
      <datalist id="class">
        {homework?.class.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <button type="submit" class="button primary">
        {action}
      </button>
    </form>
  );
}

/** A handout looks a known name up in its own class list. */
function pick(name: Person): Promise<void> {
  return homework ? introduce(name) : sit(name);
}

export function People() {
  const { minutes } = settings();
  const known = homework ? people() : [...people(), NAMELESS];
  return (
    <main class="page narrow">
      {homework && <p class="eyebrow">{homework.title}</p>}
      <h1>Кто работает?</h1>
      <p class="lead">У каждого здесь свои работы и ответы.</p>
      {minutes !== null && (
        <p>
          <b>На работу даётся {minutes} мин.</b> Время пойдёт, как только вы назовёте себя.
          {known.length > 0 && " Если вы уже начали, оно идёт и сейчас."}
        </p>
      )}
      <ul class="people" aria-label="Кто здесь работал">
        {known.map((name) => (
          <li key={name}>
            <Button
              label={name || "Без имени"}
              pressed={name === person.value}
              onClick={() => pick(name)}
            />
          </li>
        ))}
      </ul>
      <NameForm action="Начать" submit={introduce} />
      <p class="aside">Паролей нет: имя защищает от путаницы, но не от чужих глаз.</p>
    </main>
  );
}

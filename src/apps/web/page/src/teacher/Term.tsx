// A class's results: the marks of a term, the topics that go badly, and the lessons.

import { useState } from "preact/hooks";
import type { ClassView, PupilView, TermView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { saveTerm } from "../state/teacher/exports";
import { useView } from "../state/teacher/journal";
import { show } from "../state/teacher/place";
import { ask } from "../state/teacher/worker";
import { dateOf, dayOf } from "../wording";
import { Box } from "./Box";
import { Grid } from "./Grid";

function Grades({ term, pupils }: { term: TermView; pupils: PupilView[] }) {
  const isUnlisted = (id: string) => pupils.length > 0 && pupils.every((pupil) => pupil.id !== id);
  return (
    <Grid label="Оценки за период">
      <thead>
        <tr>
          <th scope="col">Ученик</th>
          {term.homeworks.map(({ id, title, date }) => (
            <th key={id} scope="col">
              <button type="button" title={title} onClick={() => show({ kind: "homework", id })}>
                {dayOf(date, "2-digit")} <span class="aside clipped">{title}</span>
              </button>
            </th>
          ))}
          <th scope="col">Не сдано</th>
          <th scope="col">Средняя</th>
        </tr>
      </thead>
      <tbody>
        {term.rows.map(({ id, name, hasLeft, cells, missing, average }) => (
          <tr key={id}>
            <th scope="row">
              {name}
              {hasLeft && <span class="aside"> выбыл</span>}
              {isUnlisted(id) && <span class="aside"> нет в списке</span>}
            </th>
            {cells.map(({ text, isChanged }, index) => (
              <td key={index} class={text === "?" ? "question" : ""}>
                <span class={isChanged ? "changed" : ""}>{text}</span>
                {isChanged && <span class="unseen">, поставлено вами</span>}
              </td>
            ))}
            <td>{missing || ""}</td>
            <td>{average}</td>
          </tr>
        ))}
      </tbody>
    </Grid>
  );
}

function Topics({ topics }: Pick<TermView, "topics">) {
  return (
    <section class="form" aria-label="Темы">
      <h2>Темы</h2>
      <p class="aside">Сколько баллов класс набрал из возможных. Сначала самые трудные темы.</p>
      <div class="card topic">
        <ul>
          {topics.map(({ title, percent, answers, isWeak, weakPupils }) => (
            <li key={title}>
              <div class="row wrap">
                <b class="grow wide-text">{title}</b>
                {isWeak && <span class="badge">стоит повторить</span>}
                <span class="aside">ответов: {answers}</span>
                <meter aria-label={title} max={100} value={percent} />
                <span class="percent">{percent}%</span>
              </div>
              {weakPupils.length > 0 && <p class="aside">Трудно даётся: {weakPupils.join(", ")}</p>}
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}

function HintsTaken({ lines }: { lines: string[] }) {
  if (lines.length === 0) {
    return "—";
  }
  return (
    <details>
      <summary>Задач: {lines.length}</summary>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </details>
  );
}

/** A lesson that nobody has begun takes no column. */
function Lessons({ lessons, progress }: TermView) {
  const begun = [...lessons.entries()].filter(([index]) =>
    progress.some(({ done }) => done[index]),
  );
  return (
    <Grid label="Пройденные уроки">
      <thead>
        <tr>
          <th scope="col">Ученик</th>
          <th scope="col">Задач</th>
          <th scope="col">Звёзд</th>
          {begun.map(([index, { title }]) => (
            <th key={index} scope="col" title={title}>
              {index + 1} <span class="aside clipped">{title}</span>
            </th>
          ))}
          <th scope="col" class="loose">
            Подсказки
          </th>
          <th scope="col" class="loose">
            Файл от
          </th>
        </tr>
      </thead>
      <tbody>
        {progress.map(({ pupil, name, time, done, solved, stars, hints }) => (
          <tr key={pupil}>
            <th scope="row">{name}</th>
            <td>{solved}</td>
            <td>{stars}</td>
            {begun.map(([index, { steps }]) => (
              <td key={index} class={done[index] === steps ? "full" : ""}>
                {done[index] ? `${done[index]} из ${steps}` : "—"}
              </td>
            ))}
            <td class="loose">
              <HintsTaken lines={hints} />
            </td>
            <td class="aside loose">{dateOf(time)}</td>
          </tr>
        ))}
      </tbody>
    </Grid>
  );
}

export function Term({ schoolClass }: { schoolClass: ClassView }) {
  const [from, setFrom] = useState("");
  const [to, setTo] = useState("");
  const period = { class: schoolClass.id, from: from || null, to: to || null };
  const term = useView(() => ask("journalTerm", period), [from, to]);
  return (
    <>
      <div class="row wrap bottom">
        <Box label="С какого дня" kind="date" value={from} onInput={setFrom} />
        <Box label="По какой день" kind="date" value={to} onInput={setTo} />
        <Button label="Таблица для Excel" onClick={() => saveTerm(period)} />
      </div>
      {term && (
        <>
          <Grades term={term} pupils={schoolClass.pupils} />
          <p class="aside">
            {term.legend} <span class="changed">В рамке</span> — вы меняли оценку или баллы.
          </p>
          {term.topics.length > 0 && <Topics topics={term.topics} />}
          <h2>Уроки</h2>
          {term.progress.length > 0 && <Lessons {...term} />}
          <p class="aside">
            В разделе «Уроки» у ученика есть кнопка «Сохранить уроки для учителя». Перетащите такие
            файлы сюда, и вы увидите, сколько шагов каждого урока сделано и сколько задач решено
            коротко, на звезду.
          </p>
        </>
      )}
    </>
  );
}

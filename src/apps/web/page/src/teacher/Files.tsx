// The files that came back, each of which can be given to its pupil, task or homework.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ClassView, FileView, RegisterView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { choose } from "../state/asking";
import { askToRemove, edit, overview } from "../state/teacher/journal";
import { dateOf, dayOf, sentence } from "../wording";

type Option<Value> = [label: string, value: Value];

function likelyFirst(options: Option<string>[], likely: string[]): Option<string>[] {
  const isLikely = ([, id]: Option<string>) => likely.includes(id);
  return [...options.filter(isLikely), ...options.filter((option) => !isLikely(option))];
}

/** Gives `null` for what the file itself says. */
function chooseFor<Value>(file: FileView, title: string, options: Option<Value>[]) {
  const asWritten: Option<null>[] = file.isGiven ? [["Как сказано в самом файле", null]] : [];
  return choose<Value | null>(title, file.name, [...options, ...asWritten]);
}

async function giveToPupil(file: FileView, classes: ClassView[]): Promise<void> {
  const pupils = classes.flatMap((schoolClass) =>
    schoolClass.pupils.map(
      ({ id, name }): Option<string> => [
        classes.length > 1 ? `${name}, ${schoolClass.name}` : name,
        id,
      ],
    ),
  );
  const pupil = await chooseFor(file, "Чей это файл?", likelyFirst(pupils, file.likelyPupils));
  if (pupil !== undefined) {
    await edit({ kind: "giveToPupil", file: file.id, pupil });
  }
}

async function giveToTask(file: FileView, { tasks }: RegisterView): Promise<void> {
  const options = tasks.map(
    ({ title }, index): Option<number> => [`№${index + 1}. ${title}`, index],
  );
  const task = await chooseFor(file, "К какой задаче этот файл?", options);
  if (task !== undefined) {
    await edit({ kind: "giveToTask", file: file.id, task });
  }
}

async function giveToHomework(files: FileView[]): Promise<void> {
  const all = (overview.value?.classes ?? []).flatMap(({ name, homeworks }) =>
    homeworks.map((homework) => ({ ...homework, name })),
  );
  const options = all
    .sort((a, b) => b.date.localeCompare(a.date))
    .map(({ id, name, title, date }): Option<string> => [`${name}: ${title}, ${dayOf(date)}`, id]);
  const likely = files.flatMap((file) => file.likelyHomeworks);
  const text = options.length > 0 ? namesOf(files) : "Сначала задайте работу или откройте журнал.";
  const homework = await choose("К какой это работе?", text, likelyFirst(options, likely));
  if (homework !== undefined) {
    await edit({ kind: "giveToHomework", files: files.map(({ id }) => id), homework });
  }
}

function namesOf(files: FileView[]): string {
  return files.length > 1 ? `Файлов: ${files.length}` : (files[0]?.name ?? "");
}

function remove(files: FileView[]): void {
  const text = `${namesOf(files)}. На диске всё останется, а в журнале учитываться не будет.`;
  askToRemove("Убрать из журнала?", text, {
    kind: "removeFiles",
    files: files.map(({ id }) => id),
  });
}

function Entry({ file, children }: { file: FileView; children: ComponentChildren }) {
  return (
    <li aria-label={file.name}>
      <div class="row wrap">
        <div class="grow wide-text">
          <b>{file.name}</b> <span class="aside">{dateOf(file.time)}</span>
          <p>
            <span class={file.isGiven ? "changed" : ""}>{file.place}</span>
            {file.isGiven && <span class="aside"> указано вами</span>}
          </p>
        </div>
        <div class="row wrap">
          {children}
          <Button
            label="Убрать файл"
            icon="trash"
            look="bare quiet"
            onClick={() => remove([file])}
          />
        </div>
      </div>
      {file.question && <p class="hint">{sentence(file.question)}</p>}
      {file.text && (
        <div class="kept-text" tabIndex={0}>
          <pre>{file.text}</pre>
        </div>
      )}
    </li>
  );
}

interface Props {
  register: RegisterView;
  schoolClass: ClassView;
}

export function FileEntry({ file, register, schoolClass }: Props & { file: FileView }) {
  return (
    <Entry file={file}>
      <Button label="Ученик…" onClick={() => giveToPupil(file, [schoolClass])} />
      {file.kind === "program" && (
        <Button label="Задача…" onClick={() => giveToTask(file, register)} />
      )}
      <Button label="Работа…" onClick={() => giveToHomework([file])} />
    </Entry>
  );
}

export function Files(props: Props) {
  const [isOpen, setOpen] = useState(false);
  const { files } = props.register;
  const questions = files.filter(({ question }) => question !== null);
  const listOf = (shown: FileView[]) => (
    <ul class="files">
      {shown.map((file) => (
        <FileEntry key={file.id} file={file} {...props} />
      ))}
    </ul>
  );
  return (
    <>
      {questions.length > 0 && (
        <section class="card topic" aria-label="Файлы с вопросами">
          <h2>Файлы с вопросами</h2>
          {listOf(questions)}
        </section>
      )}
      <details class="card topic" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Все файлы: {files.length}</summary>
        {isOpen && listOf(files)}
      </details>
    </>
  );
}

/** The files that have found no homework. */
export function Strays() {
  const { strays = [], classes = [] } = overview.value ?? {};
  const answers = strays.filter(({ kind }) => kind !== "progress");
  if (strays.length === 0) {
    return null;
  }
  return (
    <section class="card topic" aria-label="Файлы без работы">
      <div class="row wrap">
        <h2 class="grow wide-text">Эти файлы не нашли своей работы</h2>
        {answers.length > 1 && (
          <Button label="Все к одной работе…" onClick={() => giveToHomework(answers)} />
        )}
        {strays.length > 1 && <Button label="Убрать все" onClick={() => remove(strays)} />}
      </div>
      <ul class="files">
        {strays.map((file) => (
          <Entry key={file.id} file={file}>
            {file.kind === "progress" ? (
              <Button label="Ученик…" onClick={() => giveToPupil(file, classes)} />
            ) : (
              <Button label="Работа…" onClick={() => giveToHomework([file])} />
            )}
          </Entry>
        ))}
      </ul>
    </section>
  );
}

// One homework of a class: handing it out, its register, and what came back.

import type { ClassView, HomeworkCard, PupilView, RegisterView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Menu, MenuItem } from "../parts/Menu";
import { choose } from "../state/asking";
import { changeHomework, startHomework } from "../state/teacher/draft";
import { canLink, handOut, saveReport, showLink } from "../state/teacher/exports";
import { askToRemove, edit, overview, useView } from "../state/teacher/journal";
import { chooseFiles, chooseFolder } from "../state/teacher/taking";
import { ask } from "../state/teacher/worker";
import { dayOf, sentence } from "../wording";
import { Details } from "./Details";
import { Files, Strays } from "./Files";
import { GameTables } from "./GameTables";
import { Marks } from "./Marks";
import { Room } from "./Room";

interface Props {
  schoolClass: ClassView;
  homework: HomeworkCard;
}

async function repeat({ id, title }: HomeworkCard): Promise<void> {
  const classes = overview.value?.classes ?? [];
  const chosen = await choose(
    `Кому задать «${title}»?`,
    "Это будет отдельная работа со своей раздачей и своей ведомостью.",
    classes.map((schoolClass) => [schoolClass.name, schoolClass.id]),
  );
  if (chosen !== undefined) {
    await startHomework(chosen, id);
  }
}

function HomeworkMenu({ schoolClass, homework: card, hasKeys }: Props & { hasKeys: boolean }) {
  const homework = card.id;
  const remove = () =>
    askToRemove(
      `Удалить работу «${card.title}»?`,
      "Вместе с ней пропадут ответы и оценки. Вернуть их будет нельзя.",
      { kind: "removeHomework", homework },
    );
  return (
    <Menu label="Работа">
      <MenuItem label="Изменить…" onClick={() => changeHomework(schoolClass.id, homework)} />
      <MenuItem label="Задать другому классу…" onClick={() => repeat(card)} />
      <hr />
      <MenuItem label="Раздать архивом" onClick={() => handOut(homework)} />
      {canLink && <MenuItem label="Раздать ссылкой…" onClick={() => showLink(homework)} />}
      <MenuItem
        label="Сохранить задание (.homework)"
        onClick={() => saveReport({ homework, kind: "homework" })}
      />
      {hasKeys && (
        <MenuItem
          label="Ответы к задачам на чтение"
          onClick={() => saveReport({ homework, kind: "keys" })}
        />
      )}
      <hr />
      <MenuItem
        label="Проверить всё заново"
        onClick={() => edit({ kind: "markAgain", homework })}
      />
      <MenuItem label="Удалить работу…" onClick={remove} />
    </Menu>
  );
}

function HandingOut({ homework }: { homework: string }) {
  return (
    <section class="card topic form" aria-label="Раздача">
      <p>
        В архиве — страница с заданием для учеников, листки для печати и заготовки для КуМира. После
        раздачи задачи и варианты уже не изменить.
      </p>
      <div class="row wrap">
        <Button label="Раздать архивом" look="primary" onClick={() => handOut(homework)} />
        {canLink && <Button label="Раздать ссылкой…" onClick={() => showLink(homework)} />}
      </div>
      {!canLink && (
        <p class="aside">Раздать ссылкой можно, когда эта страница лежит на сайте школы.</p>
      )}
    </section>
  );
}

function Warnings({ register: { id, fault, hasNewerTasks, rows } }: { register: RegisterView }) {
  const outdated = rows.flatMap(({ name, cells }) =>
    cells.flatMap((cell, task) => (cell.isOutdated ? [`${name}, №${task + 1}`] : [])),
  );
  return (
    <>
      {fault && <p class="hint">{sentence(fault)}</p>}
      {outdated.length > 0 && (
        <p class="hint">
          Ответы изменились, но в силе ваше прежнее решение: {outdated.join("; ")}. Нажмите на
          клетку со знаком «!».
        </p>
      )}
      {hasNewerTasks && (
        <div class="hint row wrap">
          <span class="grow wide-text">Вы изменили задачу уже после того, как задали её.</span>
          <Button
            label="Проверять по новой версии"
            onClick={() => edit({ kind: "renewTasks", homework: id })}
          />
        </div>
      )}
    </>
  );
}

/** Those who joined the class after the homework was handed out. */
function Latecomers({ register, pupils }: { register: RegisterView; pupils: PupilView[] }) {
  const late = pupils.filter(
    ({ id, hasLeft }) => !hasLeft && register.rows.every((row) => row.id !== id),
  );
  if (late.length === 0 || !register.isHandedOut || register.fault) {
    return null;
  }
  return (
    <p class="aside">
      Кому эта работа не задана: {late.map(({ name }) => name).join(", ")}. Чтобы задать, выберите
      «Работа» → «Раздать архивом». У остальных ничего не изменится.
    </p>
  );
}

const REPORTS = [
  ["csv", "Таблица для Excel"],
  ["page", "Подробный отчёт"],
  ["feedback", "Отзывы ученикам"],
] as const;

function Register({ register, schoolClass }: { register: RegisterView; schoolClass: ClassView }) {
  const { id, files, remarks } = register;
  return (
    <>
      <Warnings register={register} />
      <div class="row wrap">
        <span class="grow wide-text wide-only">Перетащите ответы учеников на страницу.</span>
        <Button label="Выбрать файлы…" onClick={chooseFiles} />
        <Button label="Выбрать папку…" onClick={() => chooseFolder()} />
      </div>
      <Room register={register} />
      <Marks register={register} />
      <Latecomers register={register} pupils={schoolClass.pupils} />
      <div class="row wrap">
        {REPORTS.map(([kind, label]) => (
          <Button key={kind} label={label} onClick={() => saveReport({ homework: id, kind })} />
        ))}
        {files.length > 0 && <GameTables register={register} />}
      </div>
      <Strays />
      {files.length > 0 && <Files register={register} schoolClass={schoolClass} />}
      {files.length > 0 &&
        remarks.map(({ heading, lines }) => (
          <div key={heading} class="remarks">
            <h2>{heading}</h2>
            {lines.map((line, index) => (
              <p key={index}>{line}</p>
            ))}
          </div>
        ))}
      <Details register={register} schoolClass={schoolClass} />
    </>
  );
}

export function HomeworkPage(props: Props) {
  const { id, title, date, isHandedOut } = props.homework;
  const register = useView(() => ask("journalRegister", { homework: id, now: Date.now() }), []);
  return (
    <>
      <div class="row menus top">
        <div class="grow">
          <h1>{title}</h1>
          <p class="aside">
            {props.schoolClass.name} · {dayOf(date)}
          </p>
        </div>
        <HomeworkMenu {...props} hasKeys={register?.hasKeys ?? false} />
      </div>
      {!isHandedOut && <HandingOut homework={id} />}
      {register && <Register register={register} schoolClass={props.schoolClass} />}
    </>
  );
}

// A teacher's journal through the year, and where it is kept.

import { readFileSync } from "node:fs";
import { ROOT } from "./support/paths.js";
import { expect } from "./support/pupil.js";
import { answersTo, CORRIDOR, Teacher, TO_THE_WALL, test, WRONG } from "./support/teacher.js";

const TERM = "Оценки за период";

/** Sets it for 8А, and then the same for 8Б. */
async function setForBoth(teacher, title, date, tasks) {
  await teacher.toClass("8А");
  await teacher.compose(title, tasks);
  await teacher.box("Дата").fill(date);
  const first = await teacher.handOut();
  await teacher.fromMenu("Задать другому классу…", "Работа");
  await teacher.dialog.getByRole("button", { name: "8Б" }).click();
  await teacher.box("Дата").fill(date);
  return [first, await teacher.handOut()];
}

async function restart(teacher) {
  await expect.poll(() => teacher.asksBeforeLeaving()).toBe(false);
  const next = new Teacher(await teacher.page.context().newPage());
  await teacher.page.close();
  await next.openJournal();
  return next;
}

test("two classes go through three homeworks, and the term's table is right", async ({
  teacher,
}) => {
  await teacher.openJournal();
  await teacher.ownComputer();
  await teacher.addClass("8А", "№\tФамилия\tИмя\n1\tИванов\tИван\n2\tКим\tЮлия");
  await teacher.addClass("8Б", "Орлов Олег, Петрова Анна");

  const [loopsA, loopsB] = await setForBoth(teacher, "Циклы", "2026-09-07", ["ex10-3"]);
  await teacher.toClasses();
  await teacher.drop({
    "Иванов.alganswers": answersTo(loopsA, "Иванов Иван", { "ex10-3": TO_THE_WALL }),
    "Орлов.alganswers": answersTo(loopsB, "Орлов Олег", { "ex10-3": WRONG }),
    "Петрова.alganswers": answersTo(loopsB, "Петрова Анна", { "ex10-3": TO_THE_WALL }),
  });
  await expect(teacher.page.getByRole("region", { name: "8Б" })).toContainText("сдали 2 из 2");

  teacher = await restart(teacher);
  await teacher.toClass("8А");
  await teacher.click("Ученики");
  await teacher.box(/^Новые ученики/).fill("Абрамов Пётр");
  await teacher.click("Добавить в список");
  await expect(teacher.box("Абрамов Пётр: выбыл")).toBeVisible();
  const [wallA, wallB] = await setForBoth(teacher, "Коридор", "2026-09-14", ["a21"]);
  const [bothA, bothB] = await setForBoth(teacher, "Повторение", "2026-09-21", ["ex10-3", "a21"]);
  const earlier = { saved: Date.now() - 60_000 };
  await teacher.drop({
    "поздно.alganswers": answersTo(loopsA, "Ким Юлия", { "ex10-3": TO_THE_WALL }),
    "2/Абрамов.alganswers": answersTo(wallA, "Абрамов Пётр", { a21: CORRIDOR }),
    "2/Иванов.alganswers": answersTo(wallA, "Иванов Иван", { a21: WRONG }, earlier),
    "2/Ким.alganswers": answersTo(wallA, "Ким Юлия", { a21: WRONG }),
    "2/Орлов.alganswers": answersTo(wallB, "Орлов Олег", { a21: CORRIDOR }),
    "3/Иванов.alganswers": answersTo(bothA, "Иванов Иван", { a21: CORRIDOR }),
    "3/Ким.alganswers": answersTo(bothA, "Ким Юлия", { "ex10-3": TO_THE_WALL, a21: WRONG }),
    "3/Петрова.alganswers": answersTo(bothB, "Петрова Анна", { "ex10-3": TO_THE_WALL }),
  });
  await teacher.sees("Ведомость", ["Орлов Олег|—|—|0|не сдано", "Петрова Анна|2|—|2|3"]);
  await teacher.drop({ "исправил.alganswers": answersTo(wallA, "Иванов Иван", { a21: CORRIDOR }) });
  await teacher.sees("Ведомость", ["Абрамов Пётр|2|2|5", "Иванов Иван|2|2|5", "Ким Юлия|0|0|2"]);

  await teacher.toHomework("8А", "Повторение");
  await teacher.setPoints(/^Ким Юлия, задача 2/, "1");
  await teacher.fromMenu("Проверить всё заново", "Работа");
  await teacher.click(/^Ким Юлия, задача 2: 1, поставлено вами/);
  await teacher.click("Готово");
  await teacher.toHomework("8Б", "Циклы");
  await teacher.click(/^Орлов Олег, оценка: 2/);
  await teacher.dialog.getByRole("combobox", { name: "Оценка" }).selectOption("3");
  await expect(teacher.dialog).toContainText("Оценка: 3");

  teacher = await restart(teacher);
  await teacher.toClass("8Б");
  await teacher.click("Итоги");
  await teacher.sees(TERM, ["Орлов Олег|3, поставлено вами|5|—|1|4", "Петрова Анна|5|—|3|1|4"]);
  await teacher.toClass("8А");
  await teacher.click("Итоги");
  await teacher.sees(TERM, [
    "Абрамов Пётр||5|—|1|5",
    "Иванов Иван|5|5|3||4,33",
    "Ким Юлия|5|2|4, поставлено вами||3,67",
  ]);
  await teacher.box("С какого дня").fill("2026-09-14");
  const table = await teacher.download(() => teacher.click("Таблица для Excel"));
  expect(table.bytes.toString()).toContain('"Ким Юлия";2;4;3;0');
  await expect(teacher.page.getByRole("region", { name: "Темы" })).toContainText("%");

  await teacher.drop({ уроки: readFileSync(`${ROOT}/tests/formats/progress-1.algprogress`) });
  const lessons = teacher.page.getByRole("region", { name: "Пройденные уроки" });
  await expect(lessons.getByRole("row", { name: /Ким Юлия/ })).toContainText(/\d из \d/);
});

async function markTwoPupils(teacher) {
  await teacher.addClass("8А", "Иванов Иван\nКим Юлия");
  await teacher.compose("Циклы", ["ex10-3"]);
  await teacher.click("Сохранить работу");
  await expect(teacher.heading("Циклы")).toBeVisible();
  await teacher.drop({ "Иванов.kum": TO_THE_WALL, "Ким.kum": WRONG });
  await teacher.sees("Ведомость", ["Иванов Иван|2|2|5", "Ким Юлия|0|0|2"]);
}

test("refused points, a later answer and a newcomer are all told of", async ({ teacher, page }) => {
  await teacher.openJournal();
  await markTwoPupils(teacher);
  await teacher.click(/^Ким Юлия, задача 1/);
  await teacher.box(/^Ваши баллы/).fill("5");
  await page.keyboard.press("Escape");
  await expect(teacher.dialog.getByText("Нужно число от 0 до 2")).toBeVisible();
  await teacher.box(/^Ваши баллы/).fill("12");
  await teacher.click("Открыть в отладчике");
  await expect(teacher.box(/^Ваши баллы/)).toBeFocused();
  await teacher.click("Готово");
  await expect(page.getByText("Не записано: «12».")).toBeVisible();

  const cell = page.getByRole("button", { name: /^Иванов Иван, задача 1/ });
  await cell.dispatchEvent("click", { detail: 2 });
  await expect(teacher.dialog).toBeHidden();

  await teacher.setPoints(/^Ким Юлия, задача 1/, "1");
  await teacher.sees("Ведомость", ["Иванов Иван|2|2|5", "Ким Юлия|1|1|3"]);
  await teacher.drop({ "Ким.kum": TO_THE_WALL });
  await expect(page.getByText(/^Ответы изменились/)).toContainText("Ким Юлия, №1");

  await teacher.download(() => teacher.click("Раздать архивом"));
  await teacher.toClass("8А");
  await teacher.click("Ученики");
  await teacher.box(/^Новые ученики/).fill("Абрамов Пётр");
  await teacher.click("Добавить в список");
  await teacher.toHomework("8А", "Циклы");
  await expect(page.getByText("Кому эта работа не задана: Абрамов Пётр.")).toBeVisible();
});

test("a homework with no reading task offers no keys", async ({ teacher, page }) => {
  await teacher.openJournal();
  await markTwoPupils(teacher);
  await teacher.openMenu("Работа");
  await expect(page.getByText("Проверить всё заново")).toBeVisible();
  await expect(page.getByText("Ответы к задачам на чтение")).toHaveCount(0);
});

test("two tabs, a lost worker and an older file lose no decision", async ({ teacher, context }) => {
  await teacher.openJournal();
  await teacher.ownComputer();
  await markTwoPupils(teacher);
  const older = await teacher.download(() => teacher.fromMenu("Сохранить в файл", "Журнал"));
  const other = new Teacher(await context.newPage());
  await other.openJournal();
  await other.toHomework("8А", "Циклы");

  await Promise.all([
    teacher.setPoints(/^Иванов Иван, задача 1/, "1"),
    other.setPoints(/^Ким Юлия, задача 1/, "1,5"),
  ]);
  const decided = ["Иванов Иван|1|1|3", "Ким Юлия|1,5|1,5|4"];
  await teacher.sees("Ведомость", decided);
  await other.sees("Ведомость", decided);

  const [, worker] = teacher.page.workers();
  await worker.evaluate(() => postMessage('{"type":"crashed"}'));
  await expect(teacher.page.getByText("Журнал цел")).toBeVisible();
  await teacher.drop({ [older.name]: older.bytes });
  await expect(teacher.taken).toContainText(/журнал/i);
  await teacher.page.reload();
  await teacher.sees("Ведомость", decided);

  await teacher.fromMenu("Больше не хранить в браузере…", "Журнал");
  await teacher.download(() => teacher.click("Сначала сохранить в файл"));
  await expect(teacher.saving).toHaveText("Журнал пуст");
  await expect(other.saving).toHaveText("Журнал пуст");
  expect(await teacher.stored()).not.toContain("Иванов");
});

test("a shared computer keeps nothing, and a damaged file changes nothing", async ({ teacher }) => {
  await teacher.openJournal();
  await markTwoPupils(teacher);
  await teacher.click(/^Ким Юлия, задача 1/);
  await teacher.click("Открыть в отладчике");
  await teacher.write("алг\nнач\n| проба учителя\nкон");
  await teacher.click("К ведомости");
  await teacher.click("Готово");
  await expect(teacher.saving).toHaveText("Журнал не сохранён");
  expect(await teacher.asksBeforeLeaving()).toBe(true);
  expect(await teacher.stored()).not.toMatch(/Иванов|Ким|нц|проба/);

  await teacher.click("Кто работает?");
  await teacher.box("Фамилия и имя:").fill("Орлов Олег");
  await teacher.click("Начать");
  const file = await teacher.download(() => teacher.click("Сначала сохранить в файл"));
  await expect(teacher.editor).not.toContainText("проба");
  await teacher.click("Учителю");
  await expect(teacher.saving).toHaveText("Журнал пуст");

  await teacher.click("Программа");
  await teacher.drop({ [file.name]: file.bytes });
  await expect(teacher.saving).toHaveText("Журнал сохранён в файле");
  await teacher.drop({ [file.name]: file.bytes.subarray(0, file.bytes.length / 2) });
  await expect(teacher.taken).toContainText("повреждён");
  await expect(teacher.saving).toHaveText("Журнал сохранён в файле");
  await teacher.toHomework("8А", "Циклы");
  await teacher.sees("Ведомость", ["Иванов Иван|2|2|5", "Ким Юлия|0|0|2"]);
  expect(await teacher.asksBeforeLeaving()).toBe(false);
  await teacher.page.reload();
  await expect(teacher.saving).toHaveText("Журнал пуст");
});

test("the form that the release stored opens whole, and its answers are marked", async ({
  teacher,
  page,
}) => {
  const form = {
    version: 1,
    title: "Циклы и ветвления",
    tasks: [
      ["ex10-3", 3],
      ["seq-01", 2],
      ["Своя.task", 1],
    ],
    scale: [90, 70, 50],
    variants: 2,
    pupils: "Семёнова Анна: 2\nЯковлев Иван: 2",
  };
  await page.addInitScript(
    (text) => localStorage.setItem("alg/teacher", text),
    JSON.stringify(form),
  );
  await teacher.openJournal();
  await teacher.click("Взять в журнал");
  await expect(page.getByRole("main")).toContainText(/своя\.task/i);
  await teacher.drop({ "Своя.task": readFileSync(`${ROOT}/programs/tasks/a21.task`) });
  await expect(teacher.taken).toBeVisible();
  await teacher.drop({ ответы: readFileSync(`${ROOT}/tests/formats/answers-1.alganswers`) });
  await teacher.sees("Ведомость", [
    "Семёнова Анна в.\u00a02|3|2|—|5|4",
    "Яковлев Иван в.\u00a02|—|—|—|0|не сдано",
  ]);
});

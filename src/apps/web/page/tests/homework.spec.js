// A pupil's homework, from the handout to the file for the teacher.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { handOut } from "./support/handouts.js";
import { PAGE, ROOT } from "./support/paths.js";
import { algorithm, expect, Pupil, test } from "./support/pupil.js";

const OWN_TASK = readFileSync(`${ROOT}/programs/task-templates/output.task`, "utf8");
const TO_THE_RIGHT = algorithm("закрасить", "нц пока справа свободно", "вправо; закрасить", "кц");
const COUNTS_ODD = algorithm(
  "цел n, x, k = 0",
  "ввод n",
  "нц n раз",
  "ввод x",
  "k := k + mod(x, 2)",
  "кц",
  "вывод k",
);
const COUNTS_EVEN = COUNTS_ODD.replace("вывод k", 'вывод "Чётных: ", n - k');
const CLASS = "[класс]\nИванов Иван\nКим Юлия\nИванов Пётр\n";
const TWO_TASKS = `[задачи]\nex10-3\na21\n${CLASS}`;

function tasksOf(pupil) {
  return pupil.page.getByRole("list", { name: "Задачи" }).getByRole("listitem");
}

async function solveFirst(pupil) {
  await pupil.click(/Вправо до стены/);
  await pupil.write(TO_THE_RIGHT);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
  await pupil.click("Домашняя работа");
  await expect(tasksOf(pupil).first()).toContainText("решена");
}

async function handIn(pupil) {
  await pupil.click("Домашняя работа");
  const file = await pupil.download(() => pupil.click("Сохранить файл для учителя"));
  return { ...file, texts: JSON.parse(file.bytes).answers.map(({ text }) => text) };
}

test("an own task is checked without its solution, and its answer outlasts a mended task", async ({
  page,
}, info) => {
  const text = `название: Циклы </script>\n[задачи]\nчётные.task\n${CLASS}`;
  const handout = handOut(info, "own", text, { "чётные.task": OWN_TASK });
  const pupil = new Pupil(page);
  await page.goto(handout.address);
  await pupil.sitDown("Ким Юлия");
  await pupil.click(/Сколько чётных/);
  await pupil.write(COUNTS_ODD);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("На вводе «1 0» напечатано «0», а нужно «1»");
  await pupil.write(COUNTS_EVEN);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
  const answers = await handIn(pupil);
  const { started, saved, answers: all } = JSON.parse(answers.bytes);
  const times = [1, started, all[0].started, all[0].changed, saved];
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(all[0].attempts).toBe(2);

  writeFileSync(handout.path("чётные.task"), OWN_TASK.replace("[условие]", "[условие]\nПоправка."));
  rmSync(handout.path("раздача"), { recursive: true });
  handout.make();
  await page.reload();
  await pupil.click("Ким Юлия");
  expect(JSON.parse((await handIn(pupil)).bytes).answers).toEqual(all);
  await expect(tasksOf(pupil)).toHaveText([/не проверена/]);
  await pupil.click(/Сколько чётных/);
  await expect(page.getByRole("region", { name: "Задание" })).toContainText("Поправка.");
});

test("answers belong to one pupil and one homework", async ({ browser }, info) => {
  const first = handOut(info, "first", TWO_TASKS);
  const next = handOut(info, "next", TWO_TASKS);
  const pupil = new Pupil(await browser.newPage());
  const { page } = pupil;
  await page.goto(first.address);
  await pupil.sitDown("юля ким");
  await solveFirst(pupil);
  const answers = await handIn(pupil);
  expect(answers.name).toBe("Ким Юлия.alganswers");

  await page.reload();
  await page.getByRole("combobox", { name: "Фамилия и имя" }).fill("Иванов");
  await pupil.click("Начать");
  await pupil.click("Иванов Пётр");
  await expect(tasksOf(pupil)).toHaveText([/не начата/, /не начата/]);
  await expect(page.getByRole("button", { name: "Сохранить файл для учителя" })).toBeDisabled();
  await expect(page.getByRole("button", { name: "Задачи", exact: true })).toHaveCount(0);
  await pupil.drop({ [answers.name]: answers.bytes });
  await pupil.click(/^Только посмотреть/);
  await expect(pupil.works).toHaveText([/ex10-3 \(Ким Юлия\)/]);
  await pupil.click("Домашняя работа");
  await expect(tasksOf(pupil)).toHaveText([/не начата/, /не начата/]);
  await pupil.drop({ [answers.name]: answers.bytes });
  await pupil.click("Работать как Ким Юлия");
  await expect(tasksOf(pupil).first()).toContainText("решена");

  // The next homework has the same title and the same tasks.
  await page.goto(next.address);
  await pupil.click("Ким Юлия");
  await expect(tasksOf(pupil)).toHaveText([/не начата/, /не начата/]);

  const atHome = new Pupil(await browser.newPage());
  await atHome.page.goto(first.address);
  await expect(atHome.page.getByRole("heading", { name: "Кто работает?" })).toBeVisible();
  await atHome.drop({ [answers.name]: answers.bytes });
  await expect(tasksOf(atHome).first()).toContainText("не проверена");
  expect((await handIn(atHome)).texts).toEqual(answers.texts);
});

test("«решена» is said of the text that is handed in", async ({ browser }, info) => {
  const { address, read } = handOut(info, "work", TWO_TASKS);
  const pupil = new Pupil(await browser.newPage());
  await pupil.page.goto(address);
  await pupil.sitDown("Ким Юлия");
  await solveFirst(pupil);
  const [solution] = (await handIn(pupil)).texts;

  await pupil.click(/Вправо до стены/);
  await pupil.fromMenu("Начать заново");
  await expect(pupil.editor).not.toContainText("нц пока");
  expect((await handIn(pupil)).texts[0]).not.toContain("нц пока");
  await expect(tasksOf(pupil).first()).toContainText("не проверена");
  await pupil.click("Вернуть её");
  await expect(pupil.editor).toContainText("нц пока");

  // A starting file names its task. Of another file the page asks.
  await pupil.drop({ "дз.kum": read("задача 2.kum") });
  await expect(pupil.editor).toContainText("Задача 2.");
  await pupil.drop({ "лишняя.kum": algorithm("| передумала") });
  await pupil.click("Закрыть");
  await pupil.drop({ "задача 1.kum": algorithm("| из файла") });
  await pupil.click(/^В задачу 2/);
  await expect(pupil.editor).toContainText("из файла");
  expect((await handIn(pupil)).texts).toEqual([solution, algorithm("| из файла")]);
  await expect(tasksOf(pupil)).toHaveText([/решена/, /не проверена/]);
  await pupil.click("Мои работы");
  await expect(pupil.works).toHaveCount(2);
});

test("a mended name brings another variant, and the earlier answer is offered", async ({
  page,
}, info) => {
  const pupil = new Pupil(page);
  await page.goto(handOut(info, "work", `вариантов: 2\n${TWO_TASKS}`).address);
  await pupil.sitDown("Зайка");
  await pupil.page.getByRole("combobox", { name: "Вариант" }).selectOption("1");
  await solveFirst(pupil);

  await pupil.click("Мои работы");
  await pupil.page.getByRole("combobox", { name: "Фамилия и имя" }).fill("Ким Юлия");
  await pupil.click("Исправить имя");
  await expect(pupil.page.getByTitle("Кто работает?")).toHaveText("Ким Юлия");
  await expect(pupil.works).toHaveCount(1);
  await pupil.click("Домашняя работа");
  await expect(tasksOf(pupil).first()).toContainText("в другом варианте");
  await pupil.click("Начать с прежней программы");
  await expect(pupil.editor).toContainText("справа свободно");
  expect((await handIn(pupil)).texts).toEqual([TO_THE_RIGHT]);
});

test("progress in the lessons is handed in with the best programs", async ({ pupil }) => {
  await pupil.open(PAGE);
  await pupil.sitDown("Ким Юлия");
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполнено");
  await pupil.choose("Задачи", /Вправо до стены/);
  await pupil.write(TO_THE_RIGHT);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
  await pupil.write(algorithm("| пробую иначе"));
  await pupil.click("Уроки");
  const file = await pupil.download(() => pupil.click("Сохранить уроки для учителя"));
  expect(JSON.parse(file.bytes)).toMatchObject({
    format: "alg-progress",
    pupil: "Ким Юлия",
    answers: [{ task: "ex10-3", text: TO_THE_RIGHT, attempts: 1 }],
    examples: ["textbook/a21.alg"],
  });
});

test("a task gives its example as input, until the pupil wants to type", async ({
  pupil,
  page,
}) => {
  await pupil.open();
  await pupil.choose("Задачи", /Наибольшее из трёх/);
  await expect(page.getByRole("button", { name: "ввод …" })).toBeVisible();
  await expect(page.getByRole("button", { name: "закрасить" })).toHaveCount(0);
  await pupil.write(algorithm("цел a, b, c", "ввод a, b, c", "вывод a"));
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Неверно: напечатано «3», а нужно «8»");
  await pupil.press("Escape");
  await pupil.click("Свой ввод");
  await pupil.runAtOnce();
  await expect(page.getByRole("textbox", { name: "Ввод" })).toBeVisible();
});

// A teacher's week in the page, against the same week on the command line.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { BINARY, ROOT } from "./paths.js";
import { algorithm, expect, Pupil, test } from "./pupil.js";

const OWN_TASK = readFileSync(`${ROOT}/programs/task-templates/output.task`, "utf8");
const TO_THE_LEFT = algorithm("закрасить", "нц пока слева свободно", "влево; закрасить", "кц");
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

/** The files of an archive that the page has written. */
function unzip(bytes) {
  const files = {};
  for (let at = 0; bytes.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + bytes.readUInt16LE(at + 26);
    const start = nameEnd + bytes.readUInt16LE(at + 28);
    const end = start + bytes.readUInt32LE(at + 18);
    files[bytes.toString("utf8", at + 30, nameEnd)] = inflateRawSync(bytes.subarray(start, end));
    at = end;
  }
  return files;
}

async function setHomework(teacher) {
  const { page } = teacher;
  await teacher.open();
  await teacher.click("Учителю");
  await page.getByRole("textbox", { name: "Название" }).fill("Циклы </script>");
  await page.getByRole("combobox", { name: "Добавить готовую задачу" }).selectOption("ex10-3");
  await teacher.drop({ "чётные.task": OWN_TASK });
  await page.getByRole("spinbutton", { name: "Баллы за задачу 2" }).fill("4");
  await page.getByRole("spinbutton", { name: /Вариантов/ }).fill("2");
  await page
    .getByRole("textbox", { name: /Список класса/ })
    .fill("№\tФамилия\tИмя\n1\tИванов\tИван\n2\tКим\tЮлия\n3\tОрлов\tОлег");
  return {
    handout: unzip((await teacher.download(() => teacher.click("Сделать раздачу"))).bytes),
    homework: (await teacher.download(() => teacher.click("Сохранить задание"))).bytes,
  };
}

async function doHomework(pupil, address) {
  await pupil.page.goto(address);
  await pupil.sitDown("Ким Юлия");
  await pupil.click(/Влево до стены/);
  await expect(pupil.page.getByRole("region", { name: "Задание" })).toContainText("Левее Робота");
  await pupil.write(TO_THE_LEFT);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");

  await pupil.choose("Домашняя работа", /Сколько чётных/);
  await pupil.write(COUNTS_ODD);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("На вводе «1 0» напечатано «0», а нужно «1»");
  await pupil.write(COUNTS_ODD.replace("вывод k", 'вывод "Чётных: ", n - k'));
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");

  await pupil.click("Домашняя работа");
  return pupil.download(() => pupil.click("Сохранить файл для учителя"));
}

test("a class goes from the handout to the same register as on the command line", async ({
  pupil: teacher,
  page,
  browser,
}, info) => {
  const { handout, homework } = await setHomework(teacher);
  await expect(page.getByRole("textbox", { name: /Список класса/ })).toHaveValue(
    "Иванов Иван: 1\nКим Юлия: 2\nОрлов Олег: 1",
  );
  const copy = handout["домашняя работа.html"];
  expect(Object.keys(handout)).toContain("вариант 2/задача 1.fil");
  expect(copy.toString()).not.toContain("mod(x, 2)");
  writeFileSync(info.outputPath("copy.html"), copy);

  const atHome = new Pupil(await browser.newPage());
  const answers = await doHomework(atHome, pathToFileURL(info.outputPath("copy.html")).href);
  expect(answers.name).toBe("Ким Юлия.alganswers");
  const returned = {
    [answers.name]: answers.bytes,
    "Иванов 1.kum": TO_THE_LEFT,
    "Иванов 2.txt": COUNTS_ODD,
  };
  await teacher.drop(returned);
  const rows = page.getByRole("region", { name: "Ведомость" }).getByRole("row");
  await expect(rows.nth(2).getByRole("cell")).toHaveText(["Ким Юлия", "2", "4", "6", "5"]);
  await expect(rows.nth(3)).toContainText("не сдано");

  mkdirSync(info.outputPath("class"));
  for (const [name, content] of Object.entries(returned)) {
    writeFileSync(info.outputPath("class", name), content);
  }
  writeFileSync(info.outputPath("own.homework"), homework);
  writeFileSync(info.outputPath("чётные.task"), OWN_TASK);
  const call = [
    "grade",
    "class",
    "--homework",
    "own.homework",
    "--csv",
    "marks.csv",
    "--feedback",
    "feedback",
  ];
  execFileSync(BINARY, call, { cwd: info.outputPath() });
  const table = await teacher.download(() => teacher.click("Таблица для Excel"));
  expect(table.bytes.toString()).toBe(readFileSync(info.outputPath("marks.csv"), "utf8"));
  const feedback = unzip((await teacher.download(() => teacher.click("Отзывы ученикам"))).bytes);
  const name = "отзыв Иванов Иван.html";
  expect(feedback[name].toString()).toBe(readFileSync(info.outputPath("feedback", name), "utf8"));
});

/** Hands out the task «Вправо до стены» with one more, and gives the page's address and all files. */
async function handOut(teacher, info, second) {
  const { page } = teacher;
  await teacher.open();
  await teacher.click("Учителю");
  for (const id of ["ex10-3", second]) {
    await page.getByRole("combobox", { name: "Добавить готовую задачу" }).selectOption(id);
  }
  await page
    .getByRole("textbox", { name: /Список класса/ })
    .fill("Иванов Иван\nИванов Пётр\nКим Юлия");
  const files = unzip((await teacher.download(() => teacher.click("Сделать раздачу"))).bytes);
  writeFileSync(info.outputPath(`${second}.html`), files["домашняя работа.html"]);
  await page.evaluate(() => localStorage.clear());
  return { address: pathToFileURL(info.outputPath(`${second}.html`)).href, files };
}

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

test("answers belong to one pupil and one handout", async ({ pupil: teacher, browser }, info) => {
  const first = await handOut(teacher, info, "a21");
  const next = await handOut(teacher, info, "a25");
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

  // The next homework has the same title and the same first task.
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

test("«решена» is said of the text that is handed in", async ({
  pupil: teacher,
  browser,
}, info) => {
  const { address, files } = await handOut(teacher, info, "a21");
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
  await pupil.drop({ "дз.kum": files["задача 2.kum"] });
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
  pupil: teacher,
  browser,
}, info) => {
  const { handout } = await setHomework(teacher);
  writeFileSync(info.outputPath("copy.html"), handout["домашняя работа.html"]);
  const pupil = new Pupil(await browser.newPage());
  await pupil.page.goto(pathToFileURL(info.outputPath("copy.html")).href);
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

test("a stored homework and a stored file of answers open", async ({ pupil: teacher, page }) => {
  const stored = (name) => readFileSync(`${ROOT}/tests/formats/${name}`);
  await teacher.open();
  await teacher.drop({
    "дз.homework": stored("homework-1.homework"),
    "ответы.alganswers": stored("answers-1.alganswers"),
  });
  const row = page.getByRole("row", { name: /Семёнова/ });
  await expect(row.getByRole("cell")).toHaveText(["Семёнова Анна", "3", "2", "—", "5", "4"]);
  await expect(row).toBeInViewport();
});

test("a long marking can be stopped, and the page goes on working", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.click("Учителю");
  await page.getByRole("combobox", { name: "Добавить готовую задачу" }).selectOption("ex10-3");
  const slow = (n) => algorithm(`нц ${100_000 + n} раз`, "утв да", "кц", "закрасить");
  const answers = Array.from({ length: 200 }, (_, n) => [`ученик ${n}/1.kum`, slow(n)]);
  await pupil.drop(Object.fromEntries(answers));
  await pupil.click("Остановить");
  await expect(page.getByRole("button", { name: "Проверить работы" })).toBeEnabled();
  await expect(page.getByRole("region", { name: "Ведомость" })).toHaveCount(0);

  await pupil.click("Программа");
  await pupil.write(algorithm("вывод 6 * 7"));
  await pupil.runAtOnce();
  await expect(pupil.output).toHaveText("42");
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

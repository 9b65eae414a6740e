// A teacher's week in the page: the form, the files that come back, and the register.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { BINARY, ROOT } from "./support/paths.js";
import { algorithm, expect, Pupil } from "./support/pupil.js";
import { test as onSite } from "./support/site.js";
import {
  answersTo,
  CORRIDOR,
  Teacher,
  TO_THE_WALL,
  test,
  unzip,
  WRONG,
} from "./support/teacher.js";

const stored = (name) => readFileSync(`${ROOT}/tests/formats/${name}`);

function ownTask(solution) {
  const statement = "Исправьте\nпрограмму:\n\nнц 3 раз\n  вправо\nкц";
  return `задача 2\nназвание: Два шага\n[условие]\n${statement}\n[поле]\n${FIELD}\n[решение]\n${solution}`;
}
const FIELD = "граница: нет\n+   +   +   +\n @       *\n+   +   +   +";
const SOLUTION = "вправо; вправо; закрасить | секрет";

test("a homework is made by keyboard, and its slips stand beside their boxes", async ({
  teacher,
  page,
  browser,
}, info) => {
  await teacher.openJournal();
  await teacher.addClass("8А", "Ким Юлия");
  await teacher.click("Задать работу");
  await teacher.box("Название").fill("Циклы </script>");
  await teacher.click("Выбрать задачи…");
  await expect(teacher.box("Найти задачу")).toBeFocused();
  await page.keyboard.type("seq-02");
  await teacher.press("ArrowDown", "Enter");
  await expect(page.getByRole("button", { pressed: true })).toHaveText(/seq-02/);
  await teacher.click("Готово");
  await teacher.box(/^Вариантов/).fill("99");
  await expect(teacher.box(/^Вариантов/)).toHaveAccessibleDescription(/8/);
  await teacher.box(/^Вариантов/).fill("2");
  await expect(page.locator(".slips .hint")).toContainText(/вариант/);

  await teacher.drop({ "шаги.task": ownTask("вправо") });
  await expect(teacher.taken).toContainText("Здесь решение задачи ошибается");
  await teacher.drop({ "шаги.task": ownTask(SOLUTION) });
  const tasks = page.getByRole("list", { name: "Задачи и баллы" }).getByRole("listitem");
  await expect(tasks).toHaveCount(2);
  await teacher.box("Баллы за задачу 2").fill("много");
  await expect(tasks.last().locator(".slip")).toBeVisible();
  await teacher.box("Баллы за задачу 2").fill("4");
  await teacher.openMenu("Контрольная в кабинете");
  await expect(page.getByText("помогают честным ученикам")).toBeVisible();
  await teacher.box(/^Кнопка «Проверить»/).selectOption("off");

  const copy = (await teacher.handOut()).files["домашняя работа.html"];
  expect(copy.toString()).not.toContain("секрет");
  writeFileSync(info.outputPath("copy.html"), copy);
  const pupil = new Pupil(await browser.newPage());
  await pupil.page.goto(pathToFileURL(info.outputPath("copy.html")).href);
  await pupil.sitDown("Ким Юлия");
  await pupil.click(/Два шага/);
  const statement = pupil.page.getByRole("region", { name: "Задание" });
  await expect(statement.getByText("Исправьте программу:")).toBeVisible();
  expect(await statement.locator("pre").textContent()).toBe("  нц 3 раз\n    вправо\n  кц");
  await expect(pupil.page.getByRole("button", { name: "Проверить" })).toHaveCount(0);
});

test("the register is that of the command line, and can be worked in", async ({
  teacher,
  page,
}, info) => {
  await teacher.openJournal();
  await teacher.addClass("8А", "Иванов Иван\nКим Юлия\nОрлов Олег");
  await teacher.compose("Циклы", ["ex10-3", "a21"]);
  await teacher.handOut();
  const returned = { "Иванов 1.kum": TO_THE_WALL, "Ким 1.kum": WRONG, "Ким 2.txt": CORRIDOR };
  await teacher.drop(returned);
  await teacher.click(/^Ким Юлия, задача 2: 2/);
  await expect(teacher.dialog).toBeVisible();
  await teacher.press("Escape");

  mkdirSync(info.outputPath("class"));
  for (const [name, content] of Object.entries(returned)) {
    writeFileSync(info.outputPath("class", name), content);
  }
  const saved = await teacher.download(() => teacher.fromMenu(/^Сохранить задание/, "Работа"));
  writeFileSync(info.outputPath("own.homework"), saved.bytes);
  const call = "grade class --homework own.homework --csv marks.csv".split(" ");
  execFileSync(BINARY, call, { cwd: info.outputPath() });
  const table = await teacher.download(() => teacher.click("Таблица для Excel"));
  expect(table.bytes.toString()).toBe(readFileSync(info.outputPath("marks.csv"), "utf8"));

  await page.getByRole("button", { name: /^Иванов Иван, задача 1/ }).focus();
  await teacher.press("ArrowDown", "Enter");
  await teacher.box(/^Замечание/).fill("Длина <b>неизвестна</b>");
  await teacher.click("Открыть в отладчике");
  await expect(teacher.verdict).toContainText("0 баллов");
  await teacher.runAtOnce();
  await expect(teacher.failure).toBeVisible();
  await teacher.click("К ведомости");
  await expect(teacher.box(/^Замечание/)).toHaveValue("Длина <b>неизвестна</b>");
  await teacher.box(/^Ваши баллы/).fill("7");
  await teacher.press("Enter");
  await expect(teacher.box(/^Ваши баллы/)).toHaveAccessibleDescription(/2/);
  await teacher.press("Escape");
  const feedback = unzip((await teacher.download(() => teacher.click("Отзывы ученикам"))).bytes);
  expect(feedback["отзыв Ким Юлия.html"].toString()).toContain("Длина &lt;b&gt;неизвестна");

  await teacher.drop({ "Иванов 1.kum": WRONG, "программа.kum": CORRIDOR });
  await teacher.click(/^Иванов Иван, задача 1: 0/);
  await teacher.click("Засчитать эту версию");
  await teacher.click("Готово");
  const file = page.getByRole("listitem", { name: "программа.kum" }).first();
  await teacher.openMenu("Все файлы");
  await file.getByRole("button", { name: "Ученик…" }).click();
  await teacher.click("Орлов Олег");
  await file.getByRole("button", { name: "Задача…" }).click();
  await teacher.click(/^№2/);
  const others = ["Иванов Иван|2|—|2|3", "Ким Юлия|0|2|2|3"];
  await teacher.sees("Ведомость", [...others, "Орлов Олег|—|2|2|3"]);
  await file.getByRole("button", { name: "Убрать файл" }).click();
  await teacher.click("Удалить");
  await teacher.sees("Ведомость", [...others, "Орлов Олег|—|—|0|не сдано"]);
});

test("a folder that is dropped on the first screen goes to the journal", async ({
  teacher,
  page,
}, info) => {
  const folder = info.outputPath("8А");
  mkdirSync(`${folder}/сдано`, { recursive: true });
  writeFileSync(`${folder}/дз.homework`, stored("homework-1.homework"));
  writeFileSync(`${folder}/сдано/ответы.alganswers`, stored("answers-1.alganswers"));
  writeFileSync(`${folder}/своя.task.txt`, ownTask(SOLUTION));
  await teacher.open();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  const row = page.getByRole("row", { name: /Семёнова/ });
  await expect(row.getByRole("cell")).toHaveText(["3", "2", "—", "5", "4"]);
  await expect(page.getByRole("rowheader")).toHaveCount(4);

  await teacher.click("Программа");
  await teacher.drop({ "ещё.task": ownTask(SOLUTION).replace("Два шага", "Ещё") });
  await teacher.click("В журнал учителя");
  await expect(page.getByText("Мои задачи и курсы: 2")).toBeVisible();
  expect(await teacher.stored()).not.toMatch(/секрет|Семёнова|слева свободно/);
});

test("a long marking can be stopped, and the page goes on working", async ({ teacher, page }) => {
  await teacher.openJournal();
  await teacher.addClass("8А", "");
  await teacher.compose("Циклы", ["ex10-3"]);
  await teacher.click("Сохранить работу");
  await expect(teacher.heading("Циклы")).toBeVisible();
  const slow = (n) => algorithm(`нц ${100_000 + n} раз`, "утв да", "кц", "закрасить");
  const answers = Array.from({ length: 200 }, (_, n) => [`ученик ${n}/1.kum`, slow(n)]);
  await teacher.drop(Object.fromEntries(answers));
  await teacher.click("Остановить");
  await expect(page.getByRole("button", { name: "Продолжить проверку" })).toBeVisible();

  await teacher.click("Программа");
  await teacher.write(algorithm("вывод 6 * 7"));
  await teacher.runAtOnce();
  await expect(teacher.output).toHaveText("42");
});

onSite(
  "a test goes out by a link, and its table follows the room's folder",
  async ({ context, page, site }) => {
    await context.addInitScript(() => {
      window.showDirectoryPicker = () => navigator.storage.getDirectory();
    });
    const teacher = new Teacher(page);
    await teacher.openJournal(site);
    await teacher.addClass("8А", "Иванов Иван\nКим Юлия\nОрлов Олег");
    await teacher.compose("Контрольная", ["ex10-3"]);
    await teacher.openMenu("Контрольная в кабинете");
    await teacher.box(/^Таймер/).fill("40");
    const homework = await teacher.handOut();
    await teacher.fromMenu("Раздать ссылкой…", "Работа");
    const pupil = new Pupil(await context.newPage());
    await pupil.page.goto(await teacher.box("Ссылка").inputValue());
    await expect(pupil.page.getByText("Контрольная")).toBeVisible();
    await pupil.page.close();
    await teacher.click("Закрыть");

    const save = (name, text) =>
      page.evaluate(
        async ([name, text]) => {
          const folder = await navigator.storage.getDirectory();
          const stream = await (
            await folder.getFileHandle(name, { create: true })
          ).createWritable();
          await stream.write(text);
          await stream.close();
        },
        [`${name}.alganswers`, text],
      );
    const long = { started: Date.now() - 20 * 60_000, attempts: 6 };
    await save("Ким", answersTo(homework, "Ким Юлия", { "ex10-3": WRONG }, long));
    await save("Орлов", answersTo(homework, "Орлов Олег", {}));
    await teacher.click("Следить за папкой…");
    const whereabouts = page.getByRole("list", { name: "Кому помочь" }).getByRole("listitem");
    await expect(whereabouts).toHaveText([
      /Долго не получается: Ким Юлия \(№1: начата 20 мин/,
      "Открыли, но не начали: Орлов Олег",
      "Ответов нет: Иванов Иван",
    ]);
    await save("Ким", answersTo(homework, "Ким Юлия", { "ex10-3": TO_THE_WALL }, long));
    await teacher.click(/^Ким Юлия, задача 1: 2/);
    await expect(teacher.dialog.locator("pre")).toHaveCount(1);
  },
);

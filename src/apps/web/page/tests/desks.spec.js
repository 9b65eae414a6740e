// People, and what a work keeps beside its text.

import { readFileSync } from "node:fs";
import { ROOT } from "./support/paths.js";
import { algorithm, expect, Pupil, test } from "./support/pupil.js";
import { picker } from "./support/random.js";

const PLAYER = "алг ход героя(арг цел x, y, рез цел xnew, ynew)\nнач\nxnew := x; ynew := y\nкон";

test.beforeEach(({ pupil }) => pupil.open());

function ownFields(pupil) {
  return pupil.page.getByRole("button", { name: /^Моё поле/ });
}

async function openCorridor(pupil) {
  await pupil.choose("Уроки", /Ваш коридор/);
  await expect(pupil.page.getByRole("button", { name: "Проверить" })).toBeVisible();
}

test("each person has their own works, and erases only those", async ({ pupil, page, context }) => {
  await page.evaluate(() => localStorage.setItem("alg/teacher", '{"version":1,"title":"Циклы"}'));
  await pupil.write(algorithm("| Юлино"));
  await pupil.click("Мои работы");
  await page.getByRole("combobox", { name: "Фамилия и имя" }).fill("Ким Юлия");
  await pupil.click("Подписать работы");
  await expect(page.getByRole("button", { name: "Исправить имя" })).toBeVisible();

  await pupil.sitDown("Орлов Олег");
  await expect(pupil.editor).toContainText("А21");
  await pupil.write(algorithm("| Олегово"));
  await pupil.click("Мои работы");
  await expect(pupil.works).toHaveCount(1);
  await pupil.click("Стереть всё");
  await pupil.click("Стереть");
  const stored = await page.evaluate(() => JSON.stringify(localStorage));
  expect([/Олег/.test(stored), /Циклы/.test(stored)]).toEqual([false, true]);

  const next = new Pupil(await context.newPage());
  await next.page.goto(page.url());
  await next.sitDown("юлия  ким");
  await expect(next.editor).toContainText("Юлино");
  await pupil.click("Ким Юлия");
  await pupil.click("Мои работы");
  await pupil.click("Стереть всё");
  await pupil.click("Стереть");
  await expect(next.page.getByRole("heading", { name: "Кто работает?" })).toBeVisible();
});

test("a drawn field stays beside the samples", async ({ pupil, page }) => {
  await openCorridor(pupil);
  await pupil.click("Изменить");
  await page.getByRole("spinbutton").first().fill("17");
  await pupil.press("Enter");
  await pupil.sees("Поле 17 на");
  await pupil.write(algorithm("закрасить"));
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("из 2");
  await pupil.click("Поле");
  await pupil.click("Взять поле 2");
  await page.reload();
  await ownFields(pupil).click();
  await pupil.sees("Поле 17 на");
});

test("starting anew holds, and the history brings the program back", async ({ pupil, page }) => {
  await openCorridor(pupil);
  await pupil.write(algorithm("| моё"));
  await pupil.fromMenu("Начать заново");
  await expect(pupil.editor).not.toContainText("моё");
  await page.reload();
  await expect(pupil.editor).not.toContainText("моё");
  await pupil.fromMenu("История работы…");
  await expect(page.getByRole("region", { name: "Программа этой версии" })).toContainText("моё");
  await pupil.click("Вернуть эту версию");
  await expect(pupil.editor).toContainText("моё");
});

test("each of several files is opened or named", async ({ pupil, page }) => {
  await openCorridor(pupil);
  await pupil.drop({ "а.fil": "3 2\n0 0\n", "б.fil": "4 2\n0 0\n", "в.fil": "?", "г.task": "?" });
  await expect(page.getByRole("dialog").getByRole("heading", { level: 3 })).toHaveText([
    "в.fil",
    "г.task",
  ]);
  await pupil.click("Закрыть");
  await expect(ownFields(pupil)).toHaveCount(2);
  await pupil.write(algorithm("| после поля"));
  await openCorridor(pupil);
  await expect(pupil.editor).toContainText("после поля");

  await pupil.drop({ "счёт.kum": algorithm("вывод 1") });
  await pupil.click("Открыть отдельной работой");
  await expect(pupil.field).toBeHidden();
  await pupil.drop({ "д.fil": "5 2\n0 0\n" });
  await pupil.sees("Поле 5 на 2");
});

test("a player and its maze are known by their content, and so is a Robot's program", async ({
  pupil,
}) => {
  await pupil.drop({ "игрок.kum": PLAYER, "лабиринт.txt": "4 1\n0 3 0 2\n" });
  await pupil.sees("герой: столбец 2");
  await pupil.drop({ "робот.kum": algorithm("вправо") });
  await pupil.sees("Поле 7 на 7. Робот");
});

test("a work that is deleted while it is open does not return", async ({ pupil }) => {
  await pupil.drop({ "лишняя.kum": algorithm("| лишняя") });
  await expect(pupil.editor).toContainText("лишняя");
  await pupil.click("Мои работы");
  await pupil.click("Удалить «лишняя.kum»");
  await pupil.click("Удалить");
  await pupil.click("Программа");
  await expect(pupil.editor).not.toContainText("лишняя");
  await pupil.write(algorithm("| другая"));
  await pupil.click("Мои работы");
  await expect(pupil.works).toHaveText([/^Один шаг/]);
});

test("a change of the jugs keeps the breakpoints and the undo", async ({ pupil, page }) => {
  await pupil.write(`использовать Водолей\n${algorithm("наполни A", "наполни B")}`);
  await pupil.press("ArrowUp", "Control+b");
  await pupil.sees("A: 0 из");
  await pupil.click("Изменить");
  await page.getByRole("spinbutton", { name: "Размер A" }).fill("6");
  await pupil.press("Enter");
  await pupil.sees("A: 0 из 6");
  await pupil.runAtOnce();
  await pupil.sees("A: 6 из 6, B: 0 из");
  await pupil.editor.focus();
  await pupil.press("Control+z", "Control+z");
  await expect(pupil.editor).toContainText("А21");
});

test("a file that a program wrote stays with its work", async ({ pupil, page }) => {
  const appends = ['файл ф = открыть на добавление("итог.txt")', 'вывод ф, "ёж "', "закрыть(ф)"];
  await pupil.write(`использовать Файлы\n${algorithm(...appends)}`);
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполнено");
  await pupil.choose("Мои работы", "Новая программа");
  await page.reload();
  await pupil.choose("Мои работы", /^a21/);
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполнено");
  await pupil.fromMenu("Файлы программы…");
  await expect(page.getByRole("region", { name: "итог.txt" })).toHaveText("ёж ёж");
  const file = await pupil.download(() => pupil.click("Сохранить"));
  expect([file.name, file.bytes.toString()]).toEqual([
    "итог.txt",
    expect.stringContaining("ёж ёж"),
  ]);
});

// `storage.spec.js` walks much further, without the screens.
test("a walk through the page shows each person just what they have made", async ({
  pupil,
  page,
}) => {
  const pick = picker(2);
  const made = { "Ким Юлия": { text: null, fields: 0 }, "Орлов Олег": { text: null, fields: 0 } };
  let own;
  const steps = {
    async switchPerson() {
      const name = Object.keys(made).find((other) => made[other] !== own);
      own = made[name];
      await pupil.sitDown(name);
      await openCorridor(pupil);
    },
    async type(number) {
      own.text = `метка ${number}.`;
      await pupil.write(algorithm(`закрасить | ${own.text}`));
    },
    async openField(number) {
      own.fields++;
      await pupil.drop({ "поле.fil": `${number + 2} 2\n0 0\n` });
    },
    async check() {
      await pupil.click("Проверить");
      await expect(pupil.verdict).toBeVisible();
    },
    async openExample() {
      await pupil.choose("Уроки", /Коридор любой длины/);
      await openCorridor(pupil);
    },
    takeSample: () => pupil.click("Взять поле 1"),
    reload: () => page.reload(),
  };
  await steps.switchPerson();
  for (let number = 0; number < 24; number++) {
    const name = pick(Object.keys(steps));
    await steps[name](number);
    await expect(pupil.editor, name).toContainText(own.text ?? "алг");
    expect((await pupil.text()).match(/метка \d+\./)?.[0] ?? null, name).toBe(own.text);
    await expect(ownFields(pupil), name).toHaveCount(own.fields);
  }
});

test("a stored bookmark with a lesson's indices opens that step", async ({ pupil, page }) => {
  const stored = JSON.parse(readFileSync(`${ROOT}/tests/formats/page-storage-2.json`, "utf8"));
  await page.evaluate((records) => {
    for (const [key, record] of Object.entries(records)) {
      localStorage.setItem(key, JSON.stringify(record));
    }
  }, stored);
  await pupil.sitDown("Ким Юлия");
  const briefing = page.getByRole("region", { name: "Задание" });
  await expect(briefing.getByRole("heading")).toHaveText("Ваш коридор");
  await pupil.click("Дальше");
  await expect(briefing.getByRole("heading")).not.toHaveText("Ваш коридор");
  const next = await briefing.getByRole("heading").textContent();
  await page.reload();
  await expect(briefing.getByRole("heading")).toHaveText(next);
});

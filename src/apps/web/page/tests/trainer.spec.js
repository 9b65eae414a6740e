// The exam trainer, its timed variant, and a homework with a different task for each pupil.

import { algorithm, expect } from "./support/pupil.js";
import { test } from "./support/teacher.js";

const ALONG_THE_WALL = algorithm("нц пока снизу стена", "закрасить; вправо", "кц");

test("the trainer remembers what went badly, and always has a next task", async ({ pupil }) => {
  const { page } = pupil;
  await pupil.open();
  await pupil.click("ОГЭ");
  await page.getByLabel("Номер задачи").fill("ЕХАМ15-1");
  await pupil.click("Открыть по номеру");
  const briefing = page.getByRole("region", { name: "Задание" });
  await expect(briefing).toContainText("Тренажёр · exam15-1");
  await pupil.write(algorithm("нц 3 раз", "закрасить; вправо", "кц"));
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("0 баллов");

  await pupil.click("ОГЭ");
  const wall = page.getByRole("button", { name: /^Стена\s*стоит повторить/ });
  await wall.click();
  await expect(briefing.getByRole("heading")).toContainText("Стена:");
  const number = briefing.getByText(/^Тренажёр · /);
  const first = await number.textContent();
  expect(first).not.toBe("Тренажёр · exam15-1");
  await pupil.click("Следующая задача");
  await expect(number).not.toHaveText(first);

  await pupil.sitDown("Ким Юлия");
  await pupil.click("ОГЭ");
  await expect(page.getByRole("button", { name: "Стена", exact: true })).toBeVisible();
  await expect(wall).toBeHidden();
});

test("a timed variant has no check, survives a reload and ends with its points", async ({
  pupil,
}) => {
  const { page } = pupil;
  const check = page.getByRole("button", { name: "Проверить", exact: true });
  /** Changes the stored variant, as another draw or the passing time would. */
  const reloadWith = async (fields) => {
    await page.evaluate((changed) => {
      const key = "alg-desk//trial";
      localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage[key]), ...changed }));
    }, fields);
    await page.reload();
  };
  await pupil.open();
  await pupil.click("ОГЭ");
  await pupil.click("Начать вариант");
  await expect(pupil.editor).toBeVisible();
  await expect(check).toBeHidden();

  await reloadWith({ tasks: ["exam15-1", "exam16-1"] });
  await expect(page.getByRole("timer")).toContainText("Осталось 39:");
  await pupil.click("Задание 15");
  await expect(page.getByRole("heading", { name: "Стена: одна сторона" })).toBeVisible();
  await expect(check).toBeHidden();
  await pupil.write(ALONG_THE_WALL);

  await reloadWith({ ends: Date.now() });
  await expect(page.getByText("Баллы за вариант: 2 из 4")).toBeVisible({ timeout: 20_000 });
  await expect(page.getByRole("timer")).toBeHidden();
  await pupil.click("Задание 15");
  await expect(check).toBeVisible();
});

test("the trainer leads to the answer of an EGE task 6", async ({ pupil }) => {
  const { page } = pupil;
  await pupil.open();
  await pupil.click("ОГЭ");
  await pupil.click("новую программу");
  await pupil.write("Повтори 7 [Вперёд 10 Направо 120]");
  await pupil.click("Исправить");
  await expect(pupil.editor).toContainText("использовать Черепаха");
  await pupil.click("Пуск");
  await page.getByRole("checkbox", { name: "Измерить" }).check();
  await expect(page.getByRole("cell", { name: "38", exact: true })).toBeVisible();
});

test("a teacher gives each pupil a different task, and no number goes out", async ({ teacher }) => {
  await teacher.openJournal();
  await teacher.addClass("9А", "Иванов Иван\nКим Юлия\nОрлов Пётр");
  await teacher.click("Задать работу");
  await teacher.page.getByText("Задачи из тренажёра ОГЭ").click();
  await teacher.click("Задать каждому свою");
  await expect(teacher.page.getByRole("list", { name: "Задачи и баллы" })).toContainText(
    "Каждому своя задача: задание 15, уровень 2",
  );
  const { tasks, class: pupils, files } = await teacher.handOut();
  expect(pupils.map(({ variant }) => variant)).toEqual([1, 2, 3]);
  expect(new Set(tasks[0].versions.map(([title]) => title)).size).toBe(3);
  expect(JSON.stringify([tasks, Object.keys(files)])).not.toMatch(/exam15-\d/);
});

import { test as plain } from "@playwright/test";
import { handOut } from "./support/handouts.js";
import { algorithm, expect, Pupil, test } from "./support/pupil.js";

test("the trace table follows the steps, and a row leads to its step", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(algorithm("цел а", "а := 5", "а := а * 7", "вывод а"));
  await pupil.click("Трассировка");
  await pupil.runAtOnce();
  const table = page.getByRole("region", { name: "Таблица трассировки" });
  await expect(table.getByRole("row", { name: /а := а \* 7/ })).toContainText("35");
  await table.getByText("а := 5").click();
  await expect(pupil.variables).toContainText("а = 5");
  await expect(table.locator("[data-last]")).toContainText("а := 5");
  const saving = page.waitForEvent("download");
  await pupil.click("Листок для печати");
  expect((await saving).suggestedFilename()).toMatch(/трассировка\.html$/);
});

test("a wrong answer opens its step, and a right one is kept", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.choose("Задачи", /Обмен без третьей величины/);
  await expect(page.getByRole("button", { name: "Пуск" })).toBeHidden();
  await pupil.click("Другие числа");
  const blanks = page.getByRole("region", { name: "Ваш ответ" }).getByRole("textbox");
  await expect
    .poll(() => page.evaluate(() => JSON.stringify({ ...localStorage })))
    .toContain("Набор чисел: 9");
  await page.reload();
  await expect(pupil.editor).toContainText("a := a + b");
  const [a, b] = (await pupil.text()).match(/\d+/g).map(Number);
  for (const [index, value] of [a, b, a + b, b, b].entries()) {
    await blanks.nth(index).fill(String(value));
  }
  await pupil.click("Проверить");
  await expect(page.getByRole("alert")).toContainText("шаг 4, строка программы 7");
  await expect(page.locator("[data-last]")).toContainText("b := a - b");
  await blanks.nth(3).fill(String(a));
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
  await page.reload();
  await expect(blanks.nth(3)).toHaveValue(String(a));
});

plain(
  "in a homework the answer is handed in, and nothing tells the key",
  async ({ page }, info) => {
    const pupil = new Pupil(page);
    const handout = handOut(
      info,
      "чтение",
      "название: Чтение\n[задачи]\nread-07\n[класс]\nКим Юлия",
    );
    const key = handout.alg("task", "show", "read-07", "--solution", "--variant", "1");
    await page.goto(handout.address);
    await pupil.sitDown("Ким Юлия");
    await pupil.click(/Новое значение/);
    await page.getByRole("textbox", { name: "Ответ" }).fill(key.split("Ответ:")[1]);
    for (const name of ["Проверить", "Пуск", "Трассировка", "Другие числа"]) {
      await expect(page.getByRole("button", { name, exact: true })).toBeHidden();
    }
    await pupil.click("Домашняя работа");
    const saving = page.waitForEvent("download");
    await pupil.click("Сохранить файл для учителя");
    await (await saving).saveAs(handout.path("8а/Ким.alganswers"));
    expect(handout.alg("grade", "8а", "--homework", "дз", "--json")).toContain("ответ верный");
  },
);

// The way through the course: the first screen, stars, the model, and the map.

import { handOut } from "./support/handouts.js";
import { algorithm, expect, Pupil, test } from "./support/pupil.js";

const SHORT = algorithm("нц пока снизу стена", "закрасить", "вправо", "кц");
const LONG = SHORT.replace("закрасить", "закрасить; закрасить");

function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

test("a new pupil solves the first step in two clicks, and is called back later", async ({
  pupil,
  page,
  context,
}) => {
  await pupil.arrive();
  await expect(page.getByText(/^Урок 1\..* 1 из/)).toBeVisible();
  await expect(page.locator(".legend")).toHaveText("Б — где остановиться");
  await pupil.click("вправо");
  await expect(pupil.editor).toContainText("вправо");
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("Звезда за короткое решение");
  await pupil.click("Следующее задание");
  await expect(page.getByText(/^Урок 1\..* 2 из/)).toBeVisible();
  await expect(pupil.welcome).toBeHidden();
  await pupil.choose("Примеры", /Правило правой руки/);

  const again = new Pupil(await context.newPage());
  await again.arrive();
  await again.click("Продолжить");
  await expect(again.page.getByText(/^Урок 1\..* 2 из/)).toBeVisible();
  await again.click("Уроки");
  const summary = again.page.getByRole("region", { name: "Ваши успехи" });
  await expect(summary).toContainText(/Шагов: 1 из.*Звёзд: 1/);
  await expect(again.page.locator("[aria-current=step]")).toHaveText(/^2/);
});

test("a star is earned by a shorter program, which stays the one for the teacher", async ({
  pupil,
  page,
}) => {
  const check = async (text, words) => {
    await pupil.write(text);
    await pupil.click("Проверить");
    await expect(pupil.verdict).toContainText(words);
  };
  await pupil.open();
  await pupil.sitDown("Ким Юлия");
  await pupil.choose("Уроки", /Ваш коридор/);
  await check(algorithm("закрасить"), "0 баллов");
  await expect(button(page, "Сравнить с образцом")).toHaveCount(0);

  await check(LONG, "В программе 4 команды, а для звезды нужно не больше 3");
  await pupil.click("Сравнить с образцом");
  await expect(page.getByRole("region", { name: "Образец: 3 команды" })).toContainText("нц пока");
  await pupil.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await check(SHORT, "Звезда за короткое решение");
  await check(LONG, "Сможете короче?");

  await pupil.click("Уроки");
  await expect(page.getByRole("button", { name: /Ваш коридор/ })).toContainText("со звездой");
  const file = await pupil.download(() => pupil.click("Сохранить уроки для учителя"));
  expect(JSON.parse(file.bytes).answers).toMatchObject([{ task: "a21", text: SHORT }]);

  await pupil.click("Задачи");
  await page.getByLabel("Решена ли").selectOption("Со звездой");
  await expect(page.locator(".tile")).toHaveText([/^a21/]);
  await page.getByLabel("Уровень").selectOption({ index: 3 });
  await expect(page.getByText("Ничего не нашлось")).toBeVisible();
});

test("a handout has no lessons, and shows no model even of a built-in task", async ({
  page,
}, info) => {
  const pupil = new Pupil(page);
  await pupil.open();
  await pupil.sitDown("Ким Юлия");
  await pupil.choose("Уроки", /Ваш коридор/);
  await pupil.write(SHORT);

  await page.goto(handOut(info, "work", "[задачи]\na21\n[класс]\nКим Юлия\n").address);
  await pupil.sitDown("Ким Юлия");
  await expect(button(page, "Уроки")).toHaveCount(0);
  await expect(pupil.welcome).toBeHidden();
  await pupil.click("Мои работы");
  await pupil.works.getByRole("button").first().click();
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
  await expect(pupil.verdict.getByRole("button", { name: /образц|задание/ })).toHaveCount(0);
});

test("a step's text, its task and the buttons that it names fit a school's monitor", async ({
  pupil,
  page,
}) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  await pupil.arrive();
  const expectSeen = (locator) => expect(locator).toBeInViewport({ ratio: 0.95 });
  for (const title of ["Четыре стороны", "Свой цикл", "Ваш коридор", "Пульт"]) {
    await pupil.click("Вопросы");
    await pupil.click("Уроки");
    await page.locator("button.step", { hasText: title }).first().click();
    await expectSeen(page.getByRole("heading", { name: title }));
    await expectSeen(page.locator(".lesson > p").last());
    await expectSeen(page.getByRole("region", { name: "Условие задачи" }).locator("p").last());
    await expectSeen(button(page, "закрасить"));
  }
  await pupil.click("Пульт");
  await expectSeen(button(page, "Записать в программу"));

  await pupil.choose("Уроки", /Коридор любой длины/);
  await expectSeen(page.locator(".cm-line", { hasText: "нц пока" }));
});

test("a statement that a long lesson has pushed out of sight is pointed to", async ({
  pupil,
  page,
}) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await pupil.arrive();
  await pupil.choose("Уроки", /Свой цикл/);
  await pupil.click("Условие задачи");
  await expect(page.getByText("Ракета готова к старту")).toBeInViewport();
  await expect(button(page, "Условие задачи")).toBeHidden();
});

test("an upright phone shows a step's task and «Дальше» together", async ({ pupil, page }) => {
  const task = page.getByRole("region", { name: "Условие задачи" }).locator("p").last();
  const expectBoth = async () => {
    await page.locator(".lesson > p").last().scrollIntoViewIfNeeded();
    await expect(task).toBeInViewport({ ratio: 0.95 });
    await expect(button(page, "Дальше")).toBeInViewport({ ratio: 0.95 });
  };
  await page.setViewportSize({ width: 390, height: 844 });
  await pupil.arrive();
  await expectBoth();
  await pupil.choose("Уроки", /Свой цикл/);
  await expectBoth();
});

test("an empty program asks for a command before it asks for «Пуск»", async ({ pupil }) => {
  await pupil.arrive();
  await expect(pupil.status).toHaveText("Сначала напишите или выберите команду");
  await pupil.click("вправо");
  await expect(pupil.status).toHaveText("Нажмите «Пуск» или «Шаг»");
  await pupil.write(algorithm("| вправо"));
  await expect(pupil.status).toHaveText("Сначала напишите или выберите команду");
});

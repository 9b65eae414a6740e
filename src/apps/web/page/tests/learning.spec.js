import { algorithm, expect, Pupil, test } from "./support/pupil.js";

test.beforeEach(({ pupil }) => pupil.open());

test("a lesson leads from an example to a checked task, and keeps the progress", async ({
  pupil,
  page,
}) => {
  await pupil.choose("Уроки", /Коридор любой длины/);
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполнено");
  await pupil.choose("Уроки", /Ваш коридор/);
  await expect(page.getByRole("button", { name: /Взять поле/ })).toHaveCount(3);

  await pupil.write(algorithm("нц пока снизу стена", "закрасить", "влево", "кц"));
  await pupil.press("F5");
  await expect(pupil.verdict).toContainText("0 баллов из 2");
  await pupil.click("Пуск");
  await expect(pupil.status).toContainText("Неверно");

  await pupil.write(algorithm("нц пока снизу стена", "закрасить", "вправо", "кц"));
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
  await expect(pupil.verdict).toContainText("Доказано, что решение верно на любом поле задачи");
  await expect(pupil.verdict).toContainText("каждый проход сдвигает Робота вправо");
  await page.reload();
  await expect(page.getByRole("heading", { name: "Ваш коридор" })).toBeVisible();
  await pupil.click("Уроки");
  await expect(page.getByRole("region", { name: "Цикл «пока»" })).toContainText("сделано 2 из");
});

test("every example and task has its card", async ({ pupil, page }) => {
  await pupil.click("Примеры");
  await expect(page.getByRole("button", { name: /Правило правой руки/ })).toBeVisible();
  await page.goBack();
  await expect(pupil.editor).toBeVisible();
  await pupil.choose("Задачи", /Лесенка вверх и вниз/);
  const before = await pupil.field.getAttribute("aria-label");
  await pupil.click("Взять поле 1");
  await expect(pupil.field).not.toHaveAttribute("aria-label", before);
});

test("a shipped player is watched to the end", async ({ pupil }) => {
  await pupil.choose("Лабиринты", "Смотреть погоню");
  await expect(pupil.status).toContainText("Погоня окончена: бонус пойман");
});

test("the pupil flees as the bandit", async ({ pupil }) => {
  await pupil.click("Лабиринты");
  await pupil.click("Убегать за бандита");
  await pupil.sees("бандит: столбец 6, строка 6");
  await expect(pupil.status).toContainText("Ваш ход");
  await pupil.press("ArrowRight");
  await pupil.sees("бандит: столбец 7, строка 6");
});

test("a pupil's own player is debugged", async ({ pupil, page }) => {
  await pupil.choose("Лабиринты", "Написать игрока");
  await pupil.click("Другой лабиринт");
  await expect(pupil.status).toContainText("стоит на месте");
  await pupil.click("Мои работы");
  await expect(pupil.works).toHaveCount(1);
  await pupil.click("Программа");
  await pupil.write(
    "алг ход героя(арг цел x, y, рез цел xnew, ynew)\nнач\nxnew := x + 5\nynew := y\nкон",
  );
  await pupil.click("Пуск");
  await expect(pupil.failure).toContainText("Ход 1");
  await expect(page.getByRole("combobox")).toHaveValue("still");
});

test("an example is always there, and its changed copy says what it is", async ({
  pupil,
  page,
}) => {
  await pupil.write(algorithm("| моё"));
  await expect(page.getByRole("textbox", { name: "Название работы" })).toHaveValue("a21 (копия)");
  await pupil.choose("Уроки", /Коридор любой длины/);
  await expect(pupil.editor).toContainText("А21");
  await pupil.click("Открыть мою копию");
  await expect(pupil.editor).toContainText("моё");
  await expect(page.getByText("Это ваша копия примера")).toBeVisible();
});

test("a step that asks for a mend is done once its program runs", async ({ pupil, context }) => {
  const step = (who) => who.page.getByRole("button", { name: /Кто нарушил обещание/ });
  await pupil.choose("Уроки", /Кто нарушил обещание/);
  await pupil.runAtOnce();
  await expect(pupil.failure).toBeVisible();
  await pupil.click("Уроки");
  await expect(step(pupil)).not.toContainText("сделано");

  // A browser that was restarted comes back to the same step.
  const again = new Pupil(await context.newPage());
  await again.arrive();
  await expect(again.page.getByRole("heading", { name: "Кто нарушил обещание" })).toBeVisible();
  await again.write(algorithm("закрасить"));
  await again.runAtOnce();
  await expect(again.status).toHaveText("Выполнено");
  await again.click("Уроки");
  await expect(step(again)).toContainText("сделано");
});

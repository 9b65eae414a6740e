import { algorithm, expect, test } from "./support/pupil.js";

test.beforeEach(async ({ pupil }) => {
  await pupil.open();
  await pupil.sitDown("Ким Юлия");
  await pupil.choose("Задачи", /Закрасить коридор/);
});

test("the ladder goes from a question to two edits, which one undo takes back", async ({
  pupil,
  page,
}) => {
  const wrong = algorithm("нц пока снизу свободно", "закрасить", "влево", "кц");
  await pupil.write(wrong);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("0 баллов из 2");
  await expect(page.locator(".line-suspect")).toHaveCount(0);
  const before = await pupil.text();

  const rungs = pupil.hints.getByRole("listitem");
  await pupil.click("Взять подсказку");
  await expect(rungs).toHaveText([/^Вопрос.*\?$/]);
  for (const count of [2, 3]) {
    await pupil.click("Ещё подсказка");
    await expect(rungs).toHaveCount(count);
  }
  await expect(page.locator(".line-suspect")).toHaveText([/снизу свободно/, /влево/]);
  await pupil.press("Control+k");
  await pupil.click("Внести правку");
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
  await pupil.editor.focus();
  await pupil.press("Control+z");
  expect(await pupil.text()).toBe(before);

  await pupil.click("Уроки");
  const file = await pupil.download(() => pupil.click("Сохранить уроки для учителя"));
  const [answer] = JSON.parse(file.bytes).answers;
  expect(answer.hints).toEqual(["question", "idea", "line", "edit"]);
});

test("an empty editor gets a plan, which stays while the pupil types", async ({ pupil }) => {
  await pupil.click("Подсказка");
  await expect(pupil.hints).toContainText("План");
  await pupil.click("Ещё подсказка");
  await expect(pupil.hints).toContainText("нц пока снизу стена");
  await pupil.write(algorithm("закрасить"));
  await expect(pupil.hints).toContainText("План");
  await expect(pupil.hints.getByRole("button")).toHaveText(["Новая подсказка", "Скрыть"]);
});

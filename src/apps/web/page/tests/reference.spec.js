// The reference beside the program.

import AxeBuilder from "@axe-core/playwright";
import { algorithm, expect, test } from "./support/pupil.js";

const PROGRAM = algorithm("вывод mod(17, 5)");

function referenceOf(page) {
  return page.getByRole("complementary", { name: "Справочник" });
}

test("F1 and a hover lead to an entry, whose example leaves the work alone", async ({
  pupil,
  page,
}) => {
  const reference = referenceOf(page);
  await pupil.open();
  await pupil.write(algorithm("нц пока справа свободно", "вправо", "кц"));
  await pupil.press("ArrowUp", "F1");
  await expect(reference.getByRole("heading", { level: 2 })).toContainText("нц пока");
  await expect(pupil.editor).toBeFocused();

  await pupil.write(PROGRAM);
  await pupil.editor.locator(".code-keyword", { hasText: "вывод" }).hover();
  await pupil.click("Подробнее");
  await expect(reference).toContainText("Печатает числа и текст");

  await pupil.press("F1", "F1");
  await expect(reference.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("ветвленеи");
  await pupil.press("Enter");
  await reference.getByRole("textbox", { name: "Ввод" }).fill("2");
  await pupil.click("Запустить");
  await expect(reference).toContainText("Программа напечаталане больше пяти");
  expect(await pupil.text()).toBe(PROGRAM);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await pupil.click("В редактор");
  await expect(pupil.editor).toContainText("больше пяти");
  await pupil.click(/Вернуться к работе/);
  await expect.poll(() => pupil.text()).toBe(PROGRAM);
  await pupil.editor.press("Escape");
  await expect(reference).toBeHidden();
});

test("a message leads to its entry, and the wrong example shows it", async ({ pupil, page }) => {
  const reference = referenceOf(page);
  await pupil.open();
  await pupil.write(algorithm("вывод 1 +"));
  await pupil.click("Что это значит?");
  await expect(reference).toContainText("E05: чего-то не хватает");

  await pupil.write(algorithm("вывод 1 / 0"));
  await pupil.runAtOnce();
  await pupil.failure.getByRole("button", { name: "Что это значит?" }).click();
  await expect(reference).toContainText("R05: деление на ноль");
  await pupil.click("Запустить");
  await expect(reference.locator(".message")).toContainText("R05");
});

test("a teacher reads the guide beside the journal", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.click("Учителю");
  await pupil.click("Руководство");
  await pupil.click(/^Домашняя работа: задать/);
  await expect(referenceOf(page)).toContainText("Раздать архивом");
  await expect(referenceOf(page)).not.toContainText("терминал");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await pupil.click("Назад по справочнику");
  await expect(referenceOf(page)).toContainText("С чего начать ученику");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the contents and the editor share the screen", async ({ pupil, page }) => {
    const reference = referenceOf(page);
    await pupil.open();
    await pupil.click("Справочник");
    await reference.locator("summary", { hasText: "Черепаха" }).click();
    await pupil.click(/^вперед, назад/);
    await pupil.click("Запустить");
    await expect(reference.locator("canvas")).toBeInViewport();
    await expect(pupil.editor).toBeInViewport();
    await pupil.click("Закрыть справочник");
    await expect(pupil.field).toBeInViewport();
  });
});

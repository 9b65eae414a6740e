import { algorithm, expect, test } from "./support/pupil.js";

test.beforeEach(async ({ pupil }) => {
  await pupil.open();
  await pupil.choose("Мои работы", "Новая программа");
});

test("typed lines take their places, and the words are coloured", async ({ pupil, page }) => {
  await page.locator(".cm-line").nth(3).click();
  await page.keyboard.type(
    "нц пока справа свободно\nесли снизу стена то\nзакрасить\nвсе\nвправо\nкц",
  );
  const loop = [
    "  нц пока справа свободно",
    "    если снизу стена то",
    "      закрасить",
    "    все",
    "    вправо",
    "  кц",
  ];
  await expect.poll(() => pupil.text()).toContain(algorithm(...loop));
  await expect(page.locator(".code-keyword", { hasText: "кц" })).toBeVisible();
  await expect(page.locator(".cm-line", { hasText: "закрасить" })).toHaveAttribute(
    "style",
    /--bar/,
  );
});

test("Tab finishes a word, and Enter never does", async ({ pupil, page }) => {
  await page.locator(".cm-line").nth(3).click();
  await page.keyboard.type("закр");
  await expect(page.getByRole("option", { name: "закрасить" })).toBeVisible();
  await pupil.press("Tab", "Enter");
  await page.keyboard.type("впр");
  await expect(page.getByRole("option", { name: "вправо" })).toBeVisible();
  await pupil.press("Enter");
  await expect.poll(() => pupil.text()).toContain("  закрасить\n  впр\n");
});

test("an error shows as one types, and a button mends it", async ({ pupil, page }) => {
  await pupil.write(algorithm('вывод "😀"; внис'));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("внис");
  await expect(page.locator(".problem")).toContainText("Может быть, «вниз»?");
  await pupil.click("Исправить");
  await expect.poll(() => pupil.text()).toBe(algorithm('вывод "😀"; вниз'));
  await pupil.click("Отменить правку");
  await expect.poll(() => pupil.text()).toContain("внис");
});

test("a key formats the text", async ({ pupil }) => {
  await pupil.write(algorithm("нц 2 раз", "вниз", "кц"));
  await pupil.press("Control+f");
  await expect.poll(() => pupil.text()).toContain("  нц 2 раз\n    вниз\n  кц");
});

test("an error waits until the pupil pauses or leaves its line", async ({ pupil, page }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.locator(".cm-line").nth(3).click();
  await page.keyboard.type("вни");
  await page.clock.runFor(500);
  await page.keyboard.type("с 5");
  await expect(page.locator(".code-number")).toBeVisible();
  await expect(page.locator(".problem")).toHaveCount(0);
  await page.clock.runFor(2000);
  await expect(page.locator(".problem")).toContainText("внис");

  await page.keyboard.type("5");
  await expect(page.locator(".problem")).toHaveCount(0);
  await pupil.press("ArrowUp");
  await page.clock.runFor(100);
  await expect(page.locator(".problem")).toContainText("внис");
});

test("no completion doubles a block from the palette", async ({ pupil, page }) => {
  await pupil.click("Конструкции");
  await pupil.click("нц пока … кц");
  await expect(page.locator(".blank")).toBeVisible();
  await page.keyboard.type("справа св");
  await expect(page.getByRole("option")).toHaveText(["справа свободно"]);
  await pupil.press("Tab", "Tab");
  await expect.poll(() => pupil.text()).toContain(algorithm("  нц пока справа свободно", "  кц"));
});

test("walls, paint and the Robot are edited by mouse", async ({ pupil, page }) => {
  await pupil.click("Изменить");
  await expect(pupil.status).toHaveText("Редактор поля");
  const drag = async (from, to) => {
    await page.mouse.move(...(await pupil.pixelOf(...from, [7, 7])));
    await page.mouse.down();
    await page.mouse.move(...(await pupil.pixelOf(...to, [7, 7])));
    await page.mouse.up();
  };
  await page.waitForTimeout(300);
  await drag([0.5, 0.5], [1.5, 2.5]);
  await pupil.sees("столбец 2, строка 3");
  await drag([1.5, 3.05], [4.5, 3.2]);
  await pupil.click("Краска");
  await drag([0.5, 6.5], [2.5, 6.5]);
  await pupil.sees("Закрашено клеток: 3");

  await pupil.click("Поле");
  await pupil.press("Control+z");
  await expect(pupil.field).not.toHaveAccessibleName(/Закрашено клеток: [123]/);
  await pupil.click("Вернуть изменение поля");
  await pupil.sees("Закрашено клеток: 3");

  await page.reload();
  await pupil.write(algorithm("нц пока снизу стена", "вправо", "кц"));
  await pupil.runAtOnce();
  await pupil.sees("столбец 6, строка 3. Закрашено клеток: 3");
});

test("the field and the remote work by keyboard alone", async ({ pupil, page }) => {
  await pupil.press("F4");
  await expect(pupil.field).toBeFocused();
  await pupil.press("d");
  await pupil.click("Пульт");
  await expect(pupil.status).toContainText("Пульт");
  await expect(pupil.field).toBeFocused();
  await pupil.press("d", "ArrowDown", "Space");
  await expect(page.getByRole("region", { name: "Диалог" })).toHaveText(
    "справа свободно? нет\nвниз\nзакрасить",
  );
  await pupil.press("Enter");
  await expect.poll(() => pupil.text()).toContain("нач\n  вниз\n  закрасить\nкон");
});

import { algorithm, expect, test } from "./support/pupil.js";

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

test.beforeEach(async ({ pupil }) => {
  await pupil.open();
  await pupil.choose("Мои работы", "Новая программа");
});

/** The buttons' names, parted by semicolons. */
async function tap(page, names) {
  for (const name of names.split("; ")) {
    await page.getByRole("main").getByRole("button", { name, exact: true }).tap();
  }
}

test("a program is built, moved and mended by touch alone", async ({ pupil, page }) => {
  await tap(page, "Конструкции; нц пока … кц");
  await expect(page.locator(".blank.next")).toHaveAttribute("data-name", "условие");
  await expect(page.locator(".place.below")).toContainText("нц пока");
  await expect(page.locator(".problem")).toHaveCount(0);

  // A blank opens the buttons that fill it.
  await tap(page, "справа свободно; и; не; клетка закрашена; Команды; вправо; закрасить");
  await tap(page, "Поднять строку; Выйти из блока; Конструкции; нц … раз … кц; 3; Команды; вверх");
  await expect(pupil.editor).toContainText("вверх");
  await expect(pupil.editor).toHaveAttribute("inputmode", "none");

  await page.locator(".cm-line", { hasText: "нц 3 раз" }).tap();
  await expect(page.locator(".operand")).toHaveText("3");
  await tap(page, "Числа; Стереть; 2");
  await expect(pupil.editor).toContainText("нц 2 раз");
  await page.locator(".cm-line", { hasText: "вверх" }).tap();
  await expect(page.locator(".place.below")).toContainText("вверх");
  await tap(page, "Удалить строку; Команды; вниз");

  const solution = algorithm(
    "  нц пока справа свободно и не клетка закрашена",
    "    закрасить",
    "    вправо",
    "  кц",
    "  нц 2 раз",
    "    вниз",
    "  кц",
  );
  await expect.poll(() => pupil.text()).toContain(solution);
  await tap(page, "Пуск");
  await pupil.sees("столбец 7, строка 3. Закрашено клеток: 6");
});

test("the remote keeps its commands, and writes them inside the algorithm", async ({
  pupil,
  page,
}) => {
  await tap(page, "закрасить");
  await expect(pupil.editor).toContainText("закрасить");
  await page.locator(".cm-line").first().tap();
  await tap(page, "Пульт");
  await page.locator(".pad-down").tap();
  await tap(page, "Поле; Пульт; Записать в программу");
  await expect.poll(() => pupil.text()).toContain(algorithm("  закрасить", "  вниз"));
});

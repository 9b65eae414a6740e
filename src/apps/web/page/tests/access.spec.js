// Every screen, at four sizes and in both themes.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { ROOT } from "./support/paths.js";
import { algorithm, expect, test } from "./support/pupil.js";

const DEVICES = {
  phone: { viewport: { width: 390, height: 800 }, hasTouch: true, colorScheme: "light" },
  "phone on its side": {
    viewport: { width: 844, height: 340 },
    hasTouch: true,
    colorScheme: "dark",
  },
  monitor: { viewport: { width: 1024, height: 768 }, colorScheme: "dark" },
  projector: { viewport: { width: 1920, height: 1080 }, colorScheme: "light" },
};

// Hundreds of cards are alike, and each takes long to audit.
const LATER_CARDS = "section:nth-of-type(n + 3):has(> .tiles), .course-map > :nth-child(n + 9)";

async function audit(page) {
  const { violations } = await new AxeBuilder({ page }).exclude(LATER_CARDS).analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual(
    [],
  );
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
  ).toBeLessThanOrEqual(0);
}

for (const [name, device] of Object.entries(DEVICES)) {
  test.describe(name, () => {
    test.use(device);

    test("nothing is out of reach, unreadable or wider than the screen", async ({
      pupil,
      page,
    }) => {
      await pupil.open();
      for (const button of [
        "Шаг",
        "Блок-схема",
        "Изменить",
        "Пульт",
        "Уроки",
        "Задачи",
        "ОГЭ",
        "Примеры",
        "Лабиринты",
        "Мои работы",
        "Кто работает?",
        "Учителю",
      ]) {
        await pupil.click(button);
        await audit(page);
      }
      await pupil.choose("Уроки", /Ваш коридор/);
      await pupil.write(algorithm("внис"));
      await expect(page.locator(".problem")).toBeVisible();
      await audit(page);
      await pupil.write(
        algorithm("целтаб т[1:2] = {1, 2}", "вывод 1", "утв т[1] > т[2] и снизу стена"),
      );
      await pupil.click("Проверить");
      await expect(pupil.verdict).toBeVisible();
      await audit(page);
      await pupil.click("Пуск");
      await expect(pupil.failure).toBeVisible();
      await audit(page);
      await pupil.fromMenu("Найти и заменить…", "Правка");
      await pupil.openMenu("Вид");
      await audit(page);
      await pupil.click("Справочник");
      await pupil.click(/^Как здесь работать/);
      await audit(page);
    });

    test("so it is with a teacher's homework and its register", async ({ pupil, page }) => {
      const stored = (file) => readFileSync(`${ROOT}/tests/formats/${file}`);
      await pupil.open();
      await pupil.drop({
        "дз.homework": stored("homework-1.homework"),
        "ответы.alganswers": stored("answers-1.alganswers"),
      });
      const grade = page.getByRole("button", { name: /^Семёнова Анна, оценка: 4/ });
      await grade.evaluate((cell) => cell.closest("section").scrollIntoView());
      await expect(grade).toBeInViewport({ ratio: 0.9 });
      await audit(page);
      // These two have both themes and both layouts of the journal.
      if (name !== "phone" && name !== "monitor") {
        return;
      }
      await pupil.click(/^Семёнова Анна, задача 1/);
      await expect(page.getByRole("list", { name: "Версии ответа" })).toBeVisible();
      await audit(page);
      await pupil.click("Готово");
      await pupil.click("Все классы");
      await pupil.click("Итоги");
      await expect(page.getByRole("region", { name: "Темы" })).toBeVisible();
      await audit(page);
      await pupil.click("Работы");
      await pupil.click("Задать работу");
      await pupil.openMenu("Контрольная в кабинете");
      await audit(page);
    });
  });
}

test("Tab leaves the editor, so the keyboard is never trapped", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.editor.focus();
  await pupil.press("Tab");
  await expect(page.getByRole("button", { name: "Команды" })).toBeFocused();
});

test("a task's button is named by its title, also once its sample is shown", async ({
  pupil,
  page,
}) => {
  await pupil.open();
  await pupil.click("Задачи");
  const tile = page.locator(".tile", { hasText: "num-01" });
  await tile.scrollIntoViewIfNeeded();
  await expect(tile).toContainText("Нужный ответ");
  await expect(tile).toHaveAccessibleName("num-01 · средняя Часы и минуты");
});

test.describe("with fingers", () => {
  test.use(DEVICES.phone);

  test("a tap paints a cell", async ({ pupil, page }) => {
    await pupil.open();
    await pupil.click("Изменить");
    await pupil.click("Краска");
    await page.waitForTimeout(300);
    await page.touchscreen.tap(...(await pupil.pixelOf(3.5, 0.5, [9, 1])));
    await pupil.sees("Закрашено клеток: 1");
  });
});

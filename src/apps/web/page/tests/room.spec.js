// The workspace fits its window.

import { readdirSync, readFileSync } from "node:fs";
import { withoutKeys } from "../src/wording.ts";
import { ROOT } from "./support/paths.js";
import { algorithm, expect, test } from "./support/pupil.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
const WINDOWS = {
  "a school monitor": { viewport: { width: 1024, height: 640 } },
  "a monitor at 150%": { viewport: { width: 683, height: 427 } },
  "a phone": PHONE,
  "a phone on its side": { viewport: { width: 844, height: 340 }, hasTouch: true },
};
const KEY_NAME = /\b(F\d|Esc|Enter|Ctrl|Shift|Tab)\b|стрелк[иа]|пробел —|клавиатур/;
const WRONG = algorithm("нц пока снизу стена", "вправо", "кц");

const pane = (page, name) => page.locator(`#pane-${name}`);
const sizeOf = (locator) => locator.boundingBox();

async function expectRoom(locator, width, height) {
  await expect(locator).toBeInViewport({ ratio: 0.99 });
  const box = await sizeOf(locator);
  expect(box.width).toBeGreaterThanOrEqual(width);
  expect(box.height).toBeGreaterThanOrEqual(height);
}

async function expectUsable(pupil) {
  await expectRoom(pupil.page.locator(".editor"), 220, 100);
  await expectRoom(pupil.field, 130, 90);
}

async function expectApart(first, second) {
  const [a, b] = [await sizeOf(first), await sizeOf(second)];
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  expect(Math.min(across, down)).toBeLessThan(1);
}

/** Each frame has a pixel for every finger that is down. */
async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  let fingers = 0;
  for (const frame of [...frames, []]) {
    const moved = frame.length > fingers ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", {
      type: frame.length === 0 ? "touchEnd" : moved,
      touchPoints: frame.map(([x, y], id) => ({ x, y, id })),
    });
    fingers = frame.length;
  }
}

for (const [name, device] of Object.entries(WINDOWS)) {
  test.describe(name, () => {
    test.use(device);

    test("a right answer and the remote's answer are in sight", async ({ pupil }) => {
      await pupil.open();
      await pupil.choose("Уроки", /Ваш коридор/);
      await pupil.write(algorithm("нц пока снизу стена", "закрасить; вправо", "кц"));
      await pupil.click("Проверить");
      await expect(pupil.verdict.getByRole("heading")).toBeInViewport({ ratio: 0.99 });
      await expectUsable(pupil);

      await pupil.click("Пульт");
      await pupil.click("снизу свободно?");
      await expect(pupil.status).toHaveText("снизу свободно? нет");
    });

    test("the editor and the field stay usable in a lesson, beside a verdict and a failure", async ({
      pupil,
      page,
    }) => {
      await pupil.open();
      await pupil.choose("Уроки", /Ваш коридор/);
      await expect(page.getByRole("heading", { name: "Ваш коридор" })).toBeInViewport();
      await expectUsable(pupil);

      await pupil.write(WRONG);
      await pupil.click("Проверить");
      await expect(pupil.verdict.getByRole("heading")).toBeInViewport({ ratio: 0.99 });
      await expectUsable(pupil);

      await pupil.write(algorithm("вниз"));
      await pupil.click("Пуск");
      await expect(pupil.failure.getByRole("heading")).toBeInViewport({ ratio: 0.99 });
      await expectUsable(pupil);

      await pupil.click("Блок-схема");
      await expectRoom(pupil.field, 90, 90);
      await expectRoom(page.getByRole("region", { name: "Блок-схема" }), 110, 90);
    });
  });
}

test("a pane is resized by the mouse and by keys, and folds", async ({ pupil, page }) => {
  await pupil.open();
  const width = async () => Math.round((await sizeOf(pane(page, "result"))).width);
  const before = await width();
  const divider = page.getByRole("separator", { name: "Размер: выполнение" });
  const { x, y } = await sizeOf(divider);
  await page.mouse.move(x + 4, y + 100);
  await page.mouse.down();
  await page.mouse.move(x - 96, y + 100);
  await page.mouse.up();
  await expect.poll(width).toBeCloseTo(before + 100, -1);
  await divider.press("ArrowRight");
  await expect.poll(width).toBeCloseTo(before + 50, -1);

  await page.getByRole("button", { name: "Свернуть: выполнение" }).press("Enter");
  await expect(pupil.field).toBeHidden();
  await expect(page.getByRole("button", { name: "Развернуть: выполнение" })).toBeFocused();
  await expectRoom(page.locator(".editor"), 900, 300);
  await pupil.click("Пуск");
  await expect(pupil.field).toBeVisible();

  await pupil.fromMenu("Расставить всё как было", "Вид");
  await expect.poll(width).toBe(before);
});

test("a folded pane opens for a verdict, and for an error", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.choose("Уроки", /Ваш коридор/);
  await pupil.write(WRONG);
  await pupil.runAtOnce();
  await expect(pupil.status).toContainText("Неверно");
  await pupil.click("Свернуть: вывод и сообщения");
  await pupil.click("Проверить");
  await expect(pupil.verdict).toBeInViewport();
  await pupil.write(algorithm("внис"));
  await pupil.click("Свернуть: редактор");
  await pupil.click("Пуск");
  await expect(page.locator(".problem")).toBeInViewport();
});

test("what a program does not use takes no room", async ({ pupil, page }) => {
  await pupil.open();
  expect((await sizeOf(pane(page, "briefing"))).height).toBe(0);
  expect((await sizeOf(pane(page, "reports"))).height).toBe(0);
  await pupil.write(algorithm("вывод 1"));
  await expect(pupil.field).toHaveCount(0);
  await expectRoom(pane(page, "reports"), 400, 500);
});

test("the text's size is kept, and the projector's view is not", async ({ pupil, page }) => {
  const fontSize = () =>
    pupil.editor.evaluate((element) => Number.parseFloat(getComputedStyle(element).fontSize));
  await pupil.open();
  await pupil.fromMenu("Текст крупнее", "Вид");
  await expect.poll(fontSize).toBeCloseTo(15 * 1.15);
  await page.getByRole("checkbox", { name: "Для проектора" }).check();
  await expect.poll(fontSize).toBeCloseTo(15 * 1.5);
  await expect(pane(page, "palette")).toBeHidden();
  await page.reload();
  await expect.poll(fontSize).toBeCloseTo(15 * 1.15);
  await expect(pane(page, "palette")).toBeVisible();
});

test("words are found and replaced", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(algorithm("вправо", "закрасить", "вправо"));
  await pupil.press("Control+h");
  await page.getByRole("textbox", { name: "Найти" }).fill("Вправо");
  await page.getByRole("textbox", { name: "Заменить на" }).fill("влево");
  await pupil.click("Заменить все");
  await expect.poll(() => pupil.text()).toBe(algorithm("влево", "закрасить", "влево"));
  await pupil.click("Закрыть поиск");
  await expect(pupil.editor).toBeFocused();
});

test("lines become comments, and commands again", async ({ pupil }) => {
  await pupil.open();
  await pupil.write(algorithm("вправо", "влево"));
  await pupil.press("Control+Home", "ArrowDown", "ArrowDown", "Shift+ArrowDown", "Shift+End");
  await pupil.press("Control+Slash");
  await expect.poll(() => pupil.text()).toBe(algorithm("| вправо", "| влево"));
  await pupil.fromMenu("Строки в комментарий и обратно", "Правка");
  await expect.poll(() => pupil.text()).toMatch(/нач\n *вправо\n *влево\nкон/);
});

test("the flowchart is saved as a picture", async ({ pupil, page }) => {
  await pupil.open();
  const svg = await pupil.download(() => pupil.fromMenu(/блок-схему \(\.svg/));
  expect(svg.bytes.toString()).toMatch(/^<svg.*снизу стена/s);
  const png = await pupil.download(() => pupil.fromMenu(/блок-схему \(\.png/));
  expect(png.name).toMatch(/\.png$/);
  const width = Number(svg.bytes.toString().match(/width="(\d+)"/)[1]);
  expect(png.bytes.readUInt32BE(16)).toBe(2 * width);

  await pupil.write(algorithm("внис"));
  await pupil.fromMenu(/блок-схему \(\.png/);
  const notice = page.locator(".notice");
  await expect(notice).toContainText("без ошибок");
  for (const needed of ["nav", ".toolbar", ".program", ".result-body"]) {
    await expectApart(notice, page.locator(needed));
  }
});

test("nothing lies over the field", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(algorithm("вниз"));
  await pupil.click("Пуск");
  await expect(page.locator(".legend")).toContainText("стена");
  await expectApart(pupil.field, page.locator(".legend"));
  await expectApart(pupil.field, page.locator(".zoom"));
});

/** How many of the canvas's pixels have the colour of the Robot. */
function robotPixels(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffc45924).length;
}

test("a Robot that ran away is shown close up", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(algorithm("нц 500 раз", "вправо", "кц"));
  await pupil.runAtOnce();
  await expect(page.locator(".legend")).toContainText("Робот ушёл далеко вправо");
  await expect.poll(() => pupil.field.evaluate(robotPixels)).toBeGreaterThan(80);
});

function luminance(code) {
  const [red, green, blue] = code.match(/\w\w/g).map((digits) => {
    const share = Number.parseInt(digits, 16) / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test("every ink of the language stands out from the field, in both themes", () => {
  const source = readFileSync(`${ROOT}/src/language/library/colours.rs`, "utf8");
  const codes = [...source.matchAll(/Colour\(0x(\w{6})\)/g)].map(([, code]) => code);
  const inks = codes.filter((code) => !["000000", "ffffff"].includes(code));
  expect(inks).toContain("ffff00");
  const styles = readFileSync(new URL("../src/style/theme.css", import.meta.url), "utf8");
  for (const theme of styles.split(':root[data-theme="dark"]')) {
    const colour = (name) => theme.match(`--${name}: #(\\w{6})`)?.[1];
    for (const ink of inks) {
      const pair = [colour(`ink-${ink}`) ?? ink, colour("field")].map(luminance);
      expect((Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05), ink).toBeGreaterThan(3);
    }
  }
});

test("no status or notice of the classroom names a key in the page", () => {
  const folder = `${ROOT}/src/teaching/classroom`;
  const files = readdirSync(folder).filter((file) => /^(?!tests).*\.rs$/.test(file));
  const texts = files.flatMap((file) =>
    [...readFileSync(`${folder}/${file}`, "utf8").matchAll(/"([А-Я][^"\n]*)"/g)].map(
      ([, text]) => text,
    ),
  );
  expect(texts).toContain("Пауза");
  // The page has no pointer tool.
  const shown = texts.filter((text) => !text.startsWith("Выберите клетку"));
  expect(shown.map(withoutKeys).filter((text) => KEY_NAME.test(text))).toEqual([]);
});

test("a task is found by its words, and chosen by arrow keys", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.click("Задачи");
  const tiles = page.locator(".tile");
  await expect(tiles.first()).toBeVisible();
  await pupil.press("ArrowDown", "ArrowRight");
  await expect(tiles.nth(1)).toBeFocused();
  await pupil.press("ArrowLeft", "ArrowDown");
  const [first, below] = [await sizeOf(tiles.first()), await sizeOf(page.locator(".tile:focus"))];
  expect([below.x, below.y > first.y]).toEqual([first.x, true]);
  await pupil.press("ArrowUp");
  await expect(tiles.first()).toBeFocused();
  await pupil.press("ArrowUp");
  await page.keyboard.type("минуты ЧАСЫ");
  await expect(tiles).toHaveCount(1);
  await pupil.press("Enter");
  await expect(page.getByRole("heading", { name: "Часы и минуты" })).toBeVisible();
});

test("the verdict does not speak of a field that has been replaced", async ({ pupil }) => {
  await pupil.open();
  await pupil.choose("Уроки", /Ваш коридор/);
  await pupil.write(WRONG);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toBeVisible();
  await pupil.click("Взять поле 3");
  await expect(pupil.verdict).toHaveCount(0);
});

test.describe("with fingers", () => {
  test.use(PHONE);
  test.beforeEach(({ pupil }) => pupil.open());

  test("a work is named, either way up", async ({ pupil, page }) => {
    const name = page.getByRole("textbox", { name: "Название работы" });
    await name.fill("коридор");
    await page.setViewportSize({ width: 844, height: 340 });
    await pupil.openMenu("Файл");
    await expect(name).toHaveValue("коридор");
    await expect(name).toBeInViewport();
  });

  test("a swipe moves only a field that has been zoomed", async ({ pupil, page }) => {
    const picture = async () => {
      await page.waitForTimeout(400);
      return pupil.field.evaluate((canvas) => canvas.toDataURL());
    };
    const [x, y] = await pupil.pixelOf(4.5, 0.5, [9, 1]);
    const swipe = () => touch(page, [[x, y]], [[x + 30, y]], [[x + 90, y]]);
    const fitted = await picture();
    await swipe();
    expect(await picture()).toBe(fitted);
    await pupil.click("Приблизить");
    const zoomed = await picture();
    await swipe();
    expect(await picture()).not.toBe(zoomed);
  });

  test("a pinch in the field's editor zooms, and draws nothing", async ({ pupil, page }) => {
    await pupil.click("Изменить");
    await pupil.click("Краска");
    await page.waitForTimeout(300);
    const [x, y] = await pupil.pixelOf(3.5, 0.5, [9, 1]);
    const spread = (gap) => [
      [x - gap, y],
      [x + 40 + gap, y],
    ];
    await touch(page, [[x, y]], spread(0), spread(10), spread(30));
    await expect(pupil.field).toHaveClass(/is-moved/);
    await pupil.click("Шаг");
    await expect(page.locator(".line-current")).toBeVisible();
    await pupil.sees("Закрашено клеток: 0");
  });

  test("a finger drags a divider", async ({ page }) => {
    const before = await sizeOf(pane(page, "result"));
    const { x, y, width } = await sizeOf(page.getByRole("separator", { name: /выполнение/ }));
    const at = (shift) => [[x + width / 2, y + 5 + shift]];
    await touch(page, at(0), at(30), at(80));
    await expect
      .poll(async () => (await sizeOf(pane(page, "result"))).height)
      .toBeCloseTo(before.height + 80, -1);
  });

  test("a run with an error shows the error and its line", async ({ pupil, page }) => {
    await pupil.write(algorithm("внис", ...Array(60).fill("вправо")));
    await pupil.click("Пуск");
    await expect(page.locator(".problem")).toBeInViewport();
    await expect(page.locator(".cm-lintRange-error")).toBeInViewport();
  });

  test("no text names a key", async ({ pupil, page }) => {
    const expectNoKey = async () => {
      const text = await page.evaluate(() => {
        const tips = [...document.querySelectorAll("[title], [placeholder]")];
        return [...tips.map((tip) => tip.title + tip.placeholder)].join();
      });
      expect(text + (await page.locator("body").innerText())).not.toMatch(KEY_NAME);
    };
    await pupil.write(algorithm("цел н", "ввод н", "вниз"));
    await pupil.click("Пуск");
    await expect(pupil.status).toHaveText("Программа ждёт ввода");
    await expectNoKey();
    await page.keyboard.type("1\n");
    await expect(pupil.failure).toBeVisible();
    await pupil.openMenu("Правка");
    await expectNoKey();
    await pupil.click("Справочник");
    await pupil.click(/^Как здесь работать/);
    await expectNoKey();
    await pupil.click("Закрыть");
    await pupil.click("Закрыть справочник");
    await pupil.click("Изменить");
    await expect(pupil.status).toHaveText("Редактор поля");
    await expectNoKey();
    await pupil.click("Лабиринты");
    await pupil.click("Убегать за бандита");
    await expect(pupil.status).toContainText("Ваш ход");
    await expectNoKey();
  });
});

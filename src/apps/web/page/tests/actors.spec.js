import { algorithm, expect, test } from "./support/pupil.js";

test.beforeEach(({ pupil }) => pupil.open());

test("an exam figure is drawn, measured and rewound", async ({ pupil, page }) => {
  await pupil.choose("Примеры", /задании 6/);
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполнено");
  await page.getByRole("checkbox", { name: "Измерить" }).check();
  const rows = page.getByRole("region", { name: "Измерения" }).getByRole("row");
  await expect(rows.nth(1).getByRole("cell")).toHaveText(["54", "34", "70", "34"]);
  await expect(rows.last()).toContainText("Пересечение");
  await page.getByRole("slider", { name: "Шаг выполнения" }).fill("4");
  await pupil.sees("в точке \\(0, 7\\), курс 0°");
  await expect(rows.last()).toContainText("линия не замкнута");
});

test("a turtle with its tail up is told so", async ({ pupil }) => {
  await pupil.write(`использовать Черепаха\n${algorithm("вперед(3)")}`);
  await pupil.click("Пуск");
  await expect(pupil.status).toContainText("хвост поднят");
});

test("the remote drives a pen, and writes its commands", async ({ pupil, page }) => {
  await pupil.write(`использовать Чертежник\n${algorithm("")}`);
  await pupil.sees("Чертежник");
  await pupil.click("Пульт");
  await expect(pupil.field).toBeFocused();
  await pupil.press("ArrowUp");
  await page.getByRole("textbox", { name: "Своя команда" }).fill("сместиться на вектор(2, 3)");
  await pupil.press("Enter");
  await pupil.sees("в точке \\(2, 4\\)");
  await pupil.click("Записать в программу");
  await expect(pupil.editor).toContainText("сместиться на вектор(0, 1)");
});

test("jugs come from a file, are changed, and stay after a reload", async ({ pupil, page }) => {
  await pupil.drop({
    "п.kum": `использовать Водолей\n${algorithm("наполни A")}`,
    "п.vod": "4 9 0\n0 0 0\n5 5 5",
  });
  await pupil.sees("A: 0 из 4, B: 0 из 9");
  await pupil.click("Изменить");
  await page.getByRole("spinbutton", { name: "Размер A" }).fill("6");
  await pupil.press("Enter");
  await pupil.sees("A: 0 из 6");
  await page.reload();
  await pupil.click("Пуск");
  await pupil.sees("A: 6 из 6");
});

test("Кузнечик takes its jumps from a file and from the form", async ({ pupil, page }) => {
  await pupil.drop({
    "п.kum": `использовать Кузнечик\n${algorithm("вперед 5")}`,
    "п.kz": "5 3\n0\n-1024 1024\n5",
  });
  await pupil.sees("флажки: 5; пройдено 0");
  await pupil.click("Изменить");
  await page.getByRole("textbox", { name: "Флажки" }).fill("5, 1");
  await pupil.press("Enter");
  await pupil.sees("флажки: 1, 5");
  await page.getByRole("spinbutton", { name: "Прыжок назад" }).fill("4");
  await pupil.press("Enter");
  await pupil.sees("назад 4");
  await page.reload();
  await pupil.click("Пульт");
  await expect(pupil.field).toBeFocused();
  await pupil.press("ArrowRight", "ArrowLeft");
  await pupil.sees("пройдено 2 из 2");
  await pupil.click("Записать в программу");
  await expect(pupil.editor).toContainText("назад 4");
});

test("a million segments leave the page responsive, and an endless spiral meets its limit", async ({
  pupil,
}) => {
  const spiral = algorithm(
    "вещ д = 1",
    "опустить хвост",
    "нц",
    "вперед(д)",
    "вправо(91)",
    "д := д + 0.001",
    "кц",
  );
  await pupil.write(`использовать Черепаха\n${spiral}`);
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполняется");
  await pupil.click("Справочник");
  await pupil.click("Закрыть справочник");
  await expect(pupil.failure).toContainText("2 000 000 отрезков", { timeout: 60_000 });
});

test("a sheet is painted, pointed at, rewound and saved", async ({ pupil, page }) => {
  const commands = ["кисть(синий)", "окружность(320, 240, 50)", "линия(0, 0, 9, 0)"];
  await pupil.write(`использовать Рисователь\n${algorithm(...commands)}`);
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполнено");
  const middle = () =>
    pupil.field.evaluate((canvas) => {
      const { data } = canvas
        .getContext("2d")
        .getImageData(canvas.width / 2 + 16, canvas.height / 2 + 9, 1, 1);
      return [...data];
    });
  await expect.poll(middle).toEqual([0, 0, 255, 255]);
  await pupil.field.hover();
  await expect(page.getByText(/^x = [23]\d\d, y = 2\d\d, цвет RGB\(0, 0, 255\)$/)).toBeVisible();

  const { name, bytes } = await pupil.download(() => pupil.click("Сохранить рисунок"));
  expect([name, bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)]).toEqual([
    "рисунок.png",
    "PNG",
    640,
  ]);
  await page.getByRole("slider", { name: "Шаг выполнения" }).fill("2");
  await expect.poll(middle).toEqual([255, 255, 255, 255]);

  const chooser = page.waitForEvent("filechooser");
  await pupil.fromMenu(/^Дать программе картинку/);
  await (await chooser).setFiles({ name: "круг.png", mimeType: "image/png", buffer: bytes });
  await expect(page.getByText("Теперь можно написать")).toBeVisible();
  await pupil.write(`использовать Рисователь\n${algorithm('загрузить лист("круг.png")')}`);
  await pupil.click("Пуск");
  await expect.poll(middle).toEqual([0, 0, 255, 255]);
});

test("a drawing that is painted in slices gets to the screen whole", async ({ pupil }) => {
  const rays = ["нц 3000 раз", "вперед(100); назад(100); вправо(0.12)", "кц"];
  await pupil.write(`использовать Черепаха\n${algorithm("опустить хвост", ...rays)}`);
  await pupil.runAtOnce();
  await expect(pupil.status).toHaveText("Выполнено");
  // The rays make a disc, and the last of them are on its left.
  const inkAroundTheMiddle = () =>
    pupil.field.evaluate((canvas) => {
      const reach = Math.min(canvas.width, canvas.height) / 6;
      const opacity = ([x, y]) =>
        canvas
          .getContext("2d")
          .getImageData(canvas.width / 2 + x * reach, canvas.height / 2 + y * reach, 1, 1).data[3];
      return [
        [1, -1],
        [1, 1],
        [-1, 1],
        [-1, -1],
      ].map(opacity);
    });
  await expect.poll(inkAroundTheMiddle).toEqual([255, 255, 255, 255]);
});

// A test in the computer room, and a homework by a link. The page is served as a site would serve it.

import { readFileSync } from "node:fs";
import { ROOT } from "./support/paths.js";
import { algorithm, expect, Pupil } from "./support/pupil.js";
import { test } from "./support/site.js";

/** Two variants and 40 minutes. Only the examples are checked, with no hints or other sections. */
const LINK = readFileSync(`${ROOT}/tests/formats/homework-link-2.txt`, "utf8").trim();
const TO_THE_LEFT = algorithm("закрасить", "нц пока слева свободно", "влево; закрасить", "кц");

/** The browser's own private folder stands for the one that the picker would give. */
function savedFiles(page) {
  return page.evaluate(async () => {
    const files = {};
    for await (const [name, entry] of await navigator.storage.getDirectory()) {
      const text = await entry.getFile().then((file) => file.text(), String);
      if (name.endsWith(".alganswers") && text.startsWith("{")) {
        files[name] = JSON.parse(text);
      }
    }
    return files;
  });
}

test("a test by a link keeps its limits, its timer and its answers", async ({ page, site }) => {
  const pupil = new Pupil(page);
  await page.addInitScript(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
      window.shared = JSON.parse(await files[0].text());
    };
  });
  const start = Date.now();
  const passMinutes = (minutes) => page.clock.setFixedTime(start + minutes * 60_000);
  await passMinutes(0);
  await page.goto(site + LINK);
  await pupil.sitDown("Ким Юлия");
  const sections = page.getByRole("navigation").getByRole("button");
  await expect(sections).toHaveText(["Домашняя работа", "Программа"]);
  await pupil.click(/Влево до стены/);
  await pupil.write(TO_THE_LEFT);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("Примеры пройдены");

  await passMinutes(10);
  await page.reload();
  await pupil.click("Ким Юлия");
  await expect(page.getByRole("timer")).toHaveText("Осталось 30:00");
  await passMinutes(41);
  await expect(page.getByRole("alert")).toContainText("Время вышло");
  await expect(pupil.editor).toContainText("слева свободно");

  await pupil.click("Домашняя работа");
  await pupil.click("Отправить учителю…");
  await expect
    .poll(() => page.evaluate(() => window.shared))
    .toMatchObject({
      id: "k7m2xq9b",
      variant: 2,
      started: start,
      answers: [{ text: TO_THE_LEFT, attempts: 1 }],
    });

  await page.goto(site + LINK.slice(0, -20));
  const refusal = page.getByRole("heading", { name: "Ссылка на домашнюю работу не открывается" });
  await expect(refusal).toBeVisible();
});

test("answers save to a kept folder by themselves, and never over later ones", async ({
  page,
  site,
}) => {
  const pupil = new Pupil(page);
  const bar = page.getByRole("region", { name: "Ход работы" });
  const texts = async () => {
    const files = Object.values(await savedFiles(page));
    return files.map((file) => [file.pupil, ...file.answers.map(({ text }) => text)]).sort();
  };
  await page.addInitScript(() => {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
  });
  await page.goto(site + LINK);
  await pupil.sitDown("Ким Юлия");
  await pupil.click("Выбрать папку…");
  await pupil.click(/Влево до стены/);
  const earlier = await page.evaluate(() => ({ ...localStorage }));
  await pupil.write(TO_THE_LEFT);
  await expect.poll(texts).toEqual([["Ким Юлия", TO_THE_LEFT]]);
  await expect(bar).toContainText("Сохранено в папку");

  // The computer has forgotten her program, and her file must not.
  await page.evaluate((records) => {
    for (const key of Object.keys(localStorage)) {
      if (!(key in records) && !key.includes("/seat/")) {
        localStorage.removeItem(key);
      }
    }
  }, earlier);
  await page.reload();
  await pupil.click("Ким Юлия");
  await expect(page.getByRole("list", { name: "Задачи" })).toContainText("не начата");
  await pupil.sitDown("Иванов Иван");
  await expect.poll(texts).toEqual([["Иванов Иван"], ["Ким Юлия"], ["Ким Юлия", TO_THE_LEFT]]);

  await page.evaluate(() => {
    FileSystemFileHandle.prototype.createWritable = () => Promise.reject(new Error("full"));
  });
  await pupil.click(/Вправо до стены/);
  await pupil.write(algorithm("вправо"));
  await expect(bar).toContainText("Не удаётся сохранить");
  const file = await pupil.download(() => pupil.click("Сохранить файл"));
  expect(JSON.parse(file.bytes).answers[0].text).toBe(algorithm("вправо"));
});

test("the folder keeps what was done in time, and the next pupil starts afresh", async ({
  page,
  site,
}) => {
  const pupil = new Pupil(page);
  const inTime = algorithm("влево");
  const texts = async () => {
    const files = Object.values(await savedFiles(page));
    return files.map((file) => file.answers[0]?.text).sort();
  };
  await page.addInitScript(() => {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
  });
  const start = Date.now();
  await page.clock.setFixedTime(start);
  await page.goto(site + LINK);
  await pupil.sitDown("Ким Юлия");
  await pupil.click("Выбрать папку…");
  await pupil.click(/Влево до стены/);
  await pupil.write(inTime);
  await expect.poll(texts).toEqual([inTime]);

  await page.clock.setFixedTime(start + 41 * 60_000);
  await pupil.write(TO_THE_LEFT);
  await expect.poll(texts).toEqual([inTime, TO_THE_LEFT]);

  await pupil.click("Справочник");
  await pupil.click(/^Как здесь работать/);
  await expect(page.getByRole("dialog")).toContainText("Выберите задачу");
  await expect(page.getByRole("dialog")).not.toContainText(/Уроки|Мои работы|Ctrl\+E/);
  await pupil.click("Закрыть");

  await pupil.click("Ким Юлия");
  await expect(page.getByRole("main")).toContainText("Если вы уже начали, оно идёт и сейчас");
  await expect(page.getByText("Время вышло")).toBeHidden();
});

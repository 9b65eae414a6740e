// Files, links and storage.

import { readFileSync } from "node:fs";
import { PAGE, ROOT } from "./support/paths.js";
import { algorithm, expect, Pupil, test } from "./support/pupil.js";

const MINE = algorithm("вправо | моё");

function sample(path) {
  return readFileSync(`${ROOT}/tests/${path}`);
}

test("work survives a reload and a crash of the tab", async ({ pupil, page, context }) => {
  await pupil.open();
  await pupil.write(MINE);
  await page.reload();
  await expect.poll(() => pupil.text()).toBe(MINE);
  await pupil.write(`${MINE}\n| ещё`);

  const next = new Pupil(await context.newPage());
  await next.open();
  const devtools = await context.newCDPSession(page);
  const crashed = page.waitForEvent("crash");
  devtools.send("Page.crash").catch(() => {});
  await crashed;
  const third = new Pupil(await context.newPage());
  await third.open();
  await expect(third.editor).toContainText("ещё");
});

test("two tabs on one work lose no text, and a stale one renames it cleanly", async ({
  pupil,
  page,
  context,
}) => {
  await pupil.open();
  await pupil.write(MINE);
  const other = new Pupil(await context.newPage());
  await other.open();
  await other.write(algorithm("вниз | вторая"));
  const name = page.getByRole("textbox", { name: "Название работы" });
  await name.selectText();
  await name.pressSequentially("моя");
  await expect(name).toHaveValue("моя");
  await expect(pupil.editor).toContainText("вторая");

  await pupil.write(algorithm("влево | первая"));
  await other.write(algorithm("вверх | третья"));
  await other.fromMenu("История работы…");
  await expect(other.page.getByRole("dialog")).toContainText("первая");
  await pupil.click("Мои работы");
  await expect(pupil.works).toHaveText([/^моя/]);
});

test("a link carries the program and its field, and replaces nothing", async ({
  pupil,
  page,
  browser,
}) => {
  await pupil.open();
  await pupil.write(MINE);
  await pupil.fromMenu("Ссылка на работу…");
  const address = await page.getByRole("textbox", { name: "Ссылка" }).inputValue();

  const friend = new Pupil(await (await browser.newContext()).newPage());
  await friend.open();
  await friend.write(algorithm("| у друга"));
  await friend.open(address);
  await expect(friend.editor).toContainText("моё");
  await friend.sees("Поле 9 на 1");
  await friend.click("Мои работы");
  await expect(friend.works).toHaveCount(2);
  await friend.page.goto(address.slice(0, -20));
  await expect(friend.page.getByRole("dialog")).toContainText("Ссылка не открывается");
});

test("files open as people save them, beside the present work", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(MINE);
  const kumir = Buffer.from(
    `\ufeff${algorithm("вниз | из КуМира").replaceAll("\n", "\r\n")}`,
    "utf16le",
  );
  await pupil.drop({ "п.kum": kumir, "п.fil": "3 2\n1 0\n" });
  await expect(pupil.editor).toContainText("из КуМира");
  await pupil.sees("Поле 3 на 2. Робот: столбец 2");

  const chooser = page.waitForEvent("filechooser");
  await pupil.fromMenu("Открыть…");
  await (await chooser).setFiles(`${ROOT}/tests/faults/files/capitalised.docx`);
  await expect(page.getByRole("textbox", { name: "Название работы" })).toHaveValue(
    "capitalised.docx",
  );
  await pupil.drop({ "фото.png": Buffer.from("89504e470d0a1a0a", "hex") });
  await expect(page.getByRole("dialog")).toContainText("фото.png");
  await pupil.click("Закрыть");
  await pupil.click("Мои работы");
  await expect(pupil.works).toHaveCount(3);
});

test("a teacher's task file is opened and checked", async ({ pupil }) => {
  await pupil.open();
  await pupil.drop({ "своя.task": readFileSync(`${ROOT}/programs/tasks/a21.task`) });
  await pupil.click("В мои работы");
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("2 балла из 2");
});

test("a program uses another work as its library", async ({ pupil }) => {
  await pupil.open();
  await pupil.drop({
    "главная.kum": `использовать "б.kum"\n${algorithm("вывод три")}`,
    "б.kum": "алг цел три\nнач\nзнач := 3\nкон",
  });
  await expect(pupil.editor).toContainText("вывод три");
  await pupil.click("Пуск");
  await expect(pupil.output).toHaveText("3");
});

test("a saved program is one that KuMir opens, and so is a field", async ({ pupil }) => {
  await pupil.open();
  await pupil.write(MINE);
  const program = await pupil.download(() => pupil.press("F2"));
  expect(program.name).toBe("a21 (копия).kum");
  expect(program.bytes.toString()).toBe(`\ufeffиспользовать Робот\n${MINE}`);
  await expect(pupil.page.getByText("В файл дописано")).toBeVisible();
  const field = await pupil.download(() => pupil.fromMenu(/\.fil/));
  await pupil.choose("Мои работы", "Новая программа");
  await pupil.drop({ [field.name]: field.bytes });
  await expect(pupil.field).not.toHaveAccessibleName(/Поле 7 на 7/);
});

test("a pupil takes all away, starts clean, and brings it back", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(MINE);
  await pupil.click("Мои работы");
  const archive = await pupil.download(() => pupil.click("Забрать всё одним файлом"));
  await pupil.click("Стереть всё");
  await pupil.click("Стереть");
  await expect(pupil.welcome).toContainText("Начните с задания");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("моё");
  await pupil.drop({ [archive.name]: archive.bytes });
  await pupil.works.getByRole("button").first().click();
  await expect.poll(() => pupil.text()).toBe(MINE);
});

const REFUSALS = {
  denied: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    }),
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
};

for (const [name, refuse] of Object.entries(REFUSALS)) {
  test(`where the storage is ${name}, the page says so and works`, async ({ pupil, page }) => {
    await page.addInitScript(refuse);
    await pupil.open();
    await pupil.write(algorithm("вывод 7"));
    await expect(page.getByRole("alert")).toContainText("не даёт сохранять");
    await pupil.click("Пуск");
    await expect(pupil.output).toHaveText("7");
    const archive = await pupil.download(() => pupil.click("Забрать файлом"));
    expect(archive.bytes.toString()).toContain("вывод 7");
    // Chrome 109 asks before leaving only where `returnValue` is set.
    const returned = await page.evaluate(() => {
      const event = new Event("beforeunload", { cancelable: true });
      Object.defineProperty(event, "returnValue", { value: "", writable: true });
      dispatchEvent(event);
      return event.returnValue;
    });
    expect(returned).toBe(true);
  });
}

test.describe("version 1 of what is stored", () => {
  test("records open, and one of a later version is left alone", async ({ pupil, page }) => {
    const records = JSON.parse(sample("formats/page-storage-1.json"));
    await pupil.open();
    await page.evaluate(
      (stored) => {
        localStorage.clear();
        for (const [key, record] of Object.entries(stored)) {
          localStorage.setItem(key, JSON.stringify(record));
        }
        sessionStorage.clear();
      },
      { ...records, "alg/work/later": { version: 2, name: "новее", text: "" } },
    );
    await page.reload();
    await expect(pupil.editor).toContainText("закрасить");
    await expect(page.getByRole("button", { name: "Проверить" })).toBeVisible();
    await pupil.click("Уроки");
    await expect(page.getByRole("region", { name: "Цикл «пока»" })).toContainText("сделано 1 из");
    await pupil.click("Мои работы");
    await expect(pupil.works).toHaveCount(1);
    expect(await page.evaluate(() => localStorage.getItem("alg/work/later"))).toContain("новее");
  });

  test("an archive opens", async ({ pupil }) => {
    await pupil.open();
    await pupil.drop({ "работы.algworks": sample("formats/works-1.algworks") });
    await pupil.click(/^погоня/);
    await pupil.sees("герой: столбец 1");
  });

  test("a link opens", async ({ pupil }) => {
    await pupil.open(PAGE + sample("formats/link-1.txt").toString().trim());
    await expect(pupil.editor).toContainText("вправо");
    await pupil.sees("Поле 2 на 1");
  });
});

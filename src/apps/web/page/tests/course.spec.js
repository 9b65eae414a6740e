// A KuMir course in the page, from its files to the workbook that is handed in.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { handOut } from "./support/handouts.js";
import { BINARY, ROOT } from "./support/paths.js";
import { expect, Pupil, test } from "./support/pupil.js";

const COURSE = `${ROOT}/programs/course`;
const LARGEST = "цел к\nзнач := т[1]\nнц для к от 2 до н\nесли т[к] > знач то знач := т[к] все\nкц";
const POURINGS = [
  "наполни B; перелей из B в A; вылей A; перелей из B в A",
  "наполни B; перелей из B в A",
].join("\n");

function courseFiles() {
  const names = readdirSync(COURSE, { recursive: true });
  const files = names.filter((name) => statSync(`${COURSE}/${name}`).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(`${COURSE}/${name}`)]));
}

function rowsOf(pupil) {
  return pupil.page.getByRole("list", { name: "Задания" });
}

/** In place of the first line that is not protected. */
async function answer(pupil, text) {
  await expect(pupil.editor.locator(".line-protected").first()).toBeVisible();
  await pupil.editor.locator(".cm-line:not(.line-protected)").first().click();
  await pupil.press("End", "Shift+Home");
  await pupil.page.keyboard.insertText(text);
}

async function check(pupil, text, verdict) {
  await answer(pupil, text);
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText(verdict);
}

test("a pupil works through a course and hands it in", async ({ pupil, page, browser }, info) => {
  await pupil.open();
  await pupil.click("Уроки");
  const chooser = page.waitForEvent("filechooser");
  await pupil.click("Открыть папку практикума…");
  await (await chooser).setFiles(COURSE);
  await expect(page.getByRole("button", { name: "Наибольший элемент" })).toBeDisabled();

  await pupil.click("Вдвое больше");
  await answer(pupil, "знач := 3 * х");
  const written = await pupil.text();
  await pupil.press("Control+Home", "End", "Backspace");
  await expect(page.getByText("менять её нельзя").first()).toBeVisible();
  await pupil.write("алг\nнач\nкон");
  expect(await pupil.text()).toBe(written);
  await pupil.runAtOnce();
  await expect(pupil.status).toContainText("Неверно: неверный ответ для 3");
  await pupil.click("Проверить");
  await expect(pupil.verdict).toContainText("0 баллов из 10");
  await check(pupil, "знач := 2 * х", "10 баллов из 10");

  await pupil.click("Дальше");
  await expect(pupil.editor).toContainText("наибольший");
  await check(pupil, "знач := 9", "6 баллов из 10");
  await pupil.click("Шаг");
  await expect(pupil.variables).toContainText("наибольший");
  await expect(page.locator("body")).not.toContainText(/мороз|тестирование|@protected/);
  await check(pupil, LARGEST, "10 баллов из 10");

  await pupil.click("Дальше");
  const picture = page.getByRole("img", { name: "Робот идёт вправо до стены" });
  await expect(picture).toHaveJSProperty("naturalWidth", 166);
  await check(pupil, "вправо; вправо; вправо", "long.fil: Робот не дошёл до стены");
  const program = await pupil.download(() => pupil.fromMenu(/^Сохранить программу/));
  expect(program.bytes.toString()).toMatch(/нач\|@protected[\s\S]*вправо[\s\S]*@тестирование/);

  await pupil.click("Дальше");
  await expect(pupil.editor).toContainText("четыре литра");
  await check(pupil, POURINGS, "10 баллов из 10");

  await page.reload();
  await pupil.click("Все задания");
  await expect(page.getByText("сделано 3 из 4")).toBeVisible();
  const workbook = await pupil.download(() => pupil.click("Сохранить тетрадь"));
  const path = info.outputPath(workbook.name);
  writeFileSync(path, workbook.bytes);
  const register = JSON.parse(execFileSync(BINARY, ["grade", path, "--course", COURSE, "--json"]));
  expect(register.pupils.map(({ mark }) => mark)).toEqual([10, 10, 3, 10]);

  // Elsewhere the workbook replaces nothing, and its own marks count for nothing.
  const atHome = new Pupil(await browser.newPage());
  await atHome.open();
  await atHome.drop(courseFiles());
  await atHome.click("Вдвое больше");
  await answer(atHome, "| моя");
  await atHome.drop({ [workbook.name]: workbook.bytes.toString().replace('"3"/>', '"10"/>') });
  await expect(atHome.page.getByText("сделано 3 из 4")).toBeVisible();
  await expect(rowsOf(atHome)).toContainText("3 из 10");
  await atHome.click(/Вдвое больше/);
  await expect(atHome.editor).toContainText("| моя");
  await atHome.sitDown("Ким Юлия");
  await atHome.click("Уроки");
  await expect(atHome.page.getByText("Практикум КуМира · сделано 0 из 4")).toBeVisible();
});

test("a workbook can keep the right program of a task that was spoilt", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.drop(courseFiles());
  await expect(page.getByText("Тетрадь не подписана")).toBeVisible();
  await pupil.click("Вдвое больше");
  await check(pupil, "знач := 2 * х", "10 баллов из 10");
  await answer(pupil, "знач := 7");
  await pupil.click("Все задания");
  for (const [choice, program] of [
    ["Те, что получили 10 баллов", /USER_PRG.*знач := 2/],
    ["Изменённые", /USER_PRG.*знач := 7/],
  ]) {
    await pupil.click("Сохранить тетрадь");
    const workbook = await pupil.download(() => pupil.click(choice));
    expect(workbook.bytes.toString()).toMatch(program);
  }
});

test("a course's faults are named, and its statement can do nothing", async ({ pupil, page }) => {
  const { "jugs/four.vod": _lost, ...files } = courseFiles();
  files["robot/wall.html"] = `<style>h2, :host { position: fixed; display: none }</style>
    <style>@import "other.css"; :host { display: block; position: static }</style>
    <script>document.title = "скрипт"</script><meta http-equiv="refresh" content="0;url=other.html">
    <b style="background: url(other.png)" onclick="document.title = 'щелчок'">Жирный</b>
    <img src="other.png"><iframe src="other.html"></iframe><p><a href="other.html">ссылка</a></p>`;
  await pupil.open();
  await pupil.drop(files);
  await expect(rowsOf(pupil)).toContainText("«jugs/four.vod», которого нет");
  await pupil.click("До стены");
  await page.getByText("Жирный").click();
  await page.locator(".course-statement").getByText("ссылка").click();
  await expect(page.getByText("Жирный")).toHaveCSS("font-weight", "700");
  await expect(page.getByRole("heading", { name: /До стены/ })).toBeVisible();
  await expect(page).toHaveTitle(/^alg/);

  await pupil.click("Все задания");
  await pupil.click("Убрать практикум");
  await pupil.click("Убрать");
  await page.reload();
  await pupil.click("Уроки");
  await expect(page.getByText("Урок 1 ·")).toBeVisible();
  await expect(page.getByText("Пробный практикум")).toHaveCount(0);
});

test("a lone program hides its checker, and is judged by it", async ({ pupil }) => {
  const files = courseFiles();
  await pupil.open();
  await pupil.drop({ "wall.kum": files["robot/wall.kum"], "wall.fil": files["robot/short.fil"] });
  await expect(pupil.editor).toContainText("к стене");
  expect(await pupil.text()).not.toContain("@");
  await pupil.runAtOnce();
  await expect(pupil.status).toContainText("Неверно: Робот не дошёл до стены");
  await check(pupil, "вправо; вправо; вправо", "10 баллов из 10");
});

test("a course's task goes through a handout to the register", async ({ page }, info) => {
  const handout = handOut(info, "course", `[задачи]\n${COURSE}#3: 5\na21\n[класс]\nКим Юлия\n`);
  expect(handout.read("задача 1.kum").toString()).toContain("@тестирование");
  const pupil = new Pupil(page);
  await page.goto(handout.address);
  await pupil.sitDown("Ким Юлия");
  await pupil.click(/До стены/);
  await expect(page.getByRole("img", { name: "Робот идёт вправо до стены" })).toBeVisible();
  await check(pupil, "нц пока справа свободно\nвправо\nкц", "10 баллов из 10");
  await pupil.click("Домашняя работа");
  await expect(page.getByRole("list", { name: "Задачи" })).toContainText("решена");
  const answers = await pupil.download(() => pupil.click("Сохранить файл для учителя"));
  writeFileSync(handout.path(answers.name), answers.bytes);
  const register = JSON.parse(handout.alg("grade", answers.name, "--homework", "дз", "--json"));
  expect(register.pupils[0]).toMatchObject({ mark: 10, points: 5 });
});

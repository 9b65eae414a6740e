// What a teacher does with the journal, in the words of the tests.

import { inflateRawSync } from "node:zlib";
import { PAGE } from "./paths.js";
import { algorithm, test as base, expect, Pupil } from "./pupil.js";

/** Right answers to the tasks `ex10-3` and `a21`, and a wrong one to both. */
export const TO_THE_WALL = algorithm(
  "закрасить",
  "нц пока справа свободно",
  "вправо; закрасить",
  "кц",
);
export const CORRIDOR = algorithm("нц пока снизу стена", "закрасить; вправо", "кц");
export const WRONG = algorithm("нц 40 раз", "вправо", "кц");

/** The files of an archive that the page has written. */
export function unzip(bytes) {
  const files = {};
  for (let at = 0; bytes.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + bytes.readUInt16LE(at + 26);
    const start = nameEnd + bytes.readUInt16LE(at + 28);
    const end = start + bytes.readUInt32LE(at + 18);
    files[bytes.toString("utf8", at + 30, nameEnd)] = inflateRawSync(bytes.subarray(start, end));
    at = end;
  }
  return files;
}

/** The file that a pupil saves from this handout. `programs` are by their tasks' ids. */
export function answersTo({ id, title }, pupil, programs, { saved = Date.now(), ...rest } = {}) {
  const answers = Object.entries(programs).map(([task, text]) => ({
    task,
    text,
    started: saved,
    changed: saved,
    attempts: 1,
    ...rest,
  }));
  const file = { id, homework: title, pupil, variant: 1, started: saved, saved, answers };
  return JSON.stringify({ format: "alg-answers", version: 2, ...file });
}

export class Teacher extends Pupil {
  constructor(page) {
    super(page);
    this.dialog = page.getByRole("dialog");
    this.taken = page.getByRole("region", { name: "Открытые файлы" });
    this.saving = page.locator(".saving").getByRole("status");
  }

  async openJournal(address = PAGE) {
    await this.open(address);
    await this.click("Учителю");
    await expect(this.saving).toBeVisible();
  }

  async ownComputer() {
    await this.click("Это мой компьютер…");
    await this.click(/^Да, ученики/);
    await expect(this.saving).toHaveText("Журнал хранится в этом браузере");
  }

  box(name) {
    return this.page.getByLabel(name, { exact: typeof name === "string" });
  }

  heading(name) {
    return this.page.getByRole("heading", { name, exact: true, level: 1 });
  }

  async toClasses() {
    if (!(await this.heading("Журнал").isVisible())) {
      await this.click("Все классы");
    }
  }

  async toClass(name) {
    await this.toClasses();
    await this.click(name);
  }

  async toHomework(schoolClass, title) {
    await this.toClass(schoolClass);
    await this.click(new RegExp(`^${title}`));
  }

  async addClass(name, list) {
    await this.toClasses();
    await this.box("Название класса").fill(name);
    await this.box(/^Список класса/).fill(list);
    await this.click("Добавить класс");
    await expect(this.heading(name)).toBeVisible();
  }

  /** Fills the form of a new homework for the class that is on the screen. */
  async compose(title, tasks) {
    await this.click("Задать работу");
    await this.box("Название").fill(title);
    await this.click("Выбрать задачи…");
    for (const id of tasks) {
      await this.box("Найти задачу").fill(id);
      await this.click(new RegExp(`^${id} `));
    }
    await this.click("Готово");
  }

  /** Saves the form, and gives the homework as its handout has it, with the handout's files. */
  async handOut() {
    await this.click("Сохранить работу");
    const files = unzip((await this.download(() => this.click("Раздать архивом"))).bytes);
    const page = files["домашняя работа.html"].toString();
    const [, json] = page.match(/<script id="homework" type="application\/json">(.*?)<\/script>/s);
    return { ...JSON.parse(json), files };
  }

  /** Each row is the texts of its cells, with a bar between them. */
  sees(table, rows) {
    const read = (all) =>
      all.map((row) => [...row.cells].map((cell) => cell.textContent).join("|"));
    const body = this.page.getByRole("region", { name: table }).locator("tbody tr");
    return expect.poll(() => body.evaluateAll(read)).toEqual(rows);
  }

  async setPoints(cell, points) {
    await this.click(cell);
    await this.box(/^Ваши баллы/).fill(points);
    await this.click("Готово");
  }

  /** All that the browser has stored for the page, as one text. */
  async stored() {
    const local = await this.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    const records = await this.page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const all = [];
      for (const { name } of await indexedDB.databases()) {
        const base = await result(indexedDB.open(name));
        for (const store of base.objectStoreNames) {
          all.push(await result(base.transaction(store).objectStore(store).getAll()));
        }
      }
      return JSON.stringify(all);
    });
    return local + records;
  }

  asksBeforeLeaving() {
    return this.page.evaluate(
      () => !dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
  }
}

export const test = base.extend({
  teacher: ({ pupil }, use) => use(new Teacher(pupil.page)),
});

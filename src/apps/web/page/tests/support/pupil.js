// What a pupil does with the page, in the words of the tests.

import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { PAGE } from "./paths.js";

export { expect };

export function algorithm(...commands) {
  return ["алг", "нач", ...commands, "кон"].join("\n");
}

export class Pupil {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Текст программы" });
    this.field = page.getByRole("application");
    this.status = page.getByRole("status");
    this.output = page.getByRole("region", { name: "Ввод и вывод" }).locator("samp");
    this.variables = page.getByRole("region", { name: "Величины" });
    this.failure = page.getByRole("region", { name: "Ошибка при выполнении" });
    this.hints = page.getByRole("region", { name: "Подсказки" });
    this.verdict = page.getByRole("region", { name: "Итог проверки" });
    this.welcome = page.getByRole("region", { name: "Приветствие" });
    this.works = page.getByRole("list", { name: "Работы" }).getByRole("listitem");
  }

  /** As it is for a person who has just come. */
  async arrive(address = PAGE) {
    await this.page.goto(address);
    await expect(this.editor).toBeVisible();
  }

  /** A new pupil goes on to А21, on which most tests begin. */
  async open(address = PAGE) {
    await this.arrive(address);
    await this.leaveWelcome();
  }

  async leaveWelcome() {
    const textbook = this.welcome.getByRole("button", { name: "А21 из учебника" });
    // A link's work comes a moment later, and takes the greeting away itself.
    if (!this.page.url().includes("#") && (await textbook.isVisible())) {
      await textbook.click();
      await expect(this.editor).toContainText("А21");
    }
  }

  click(name) {
    return this.page
      .getByRole("button", { name, exact: typeof name === "string" })
      .first()
      .click();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Clicks what opens a work, and waits for it. */
  async choose(section, name) {
    await this.click(section);
    await this.click(name);
    await expect(this.editor).toBeVisible();
  }

  /** In place of the whole text, as a paste would put it. */
  async write(text) {
    await this.editor.focus();
    await this.press("Control+a");
    await this.editor.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** The lines on the screen, without the notes in the margin. */
  text() {
    return this.editor.evaluate((element) => {
      const copy = element.cloneNode(true);
      for (const note of copy.querySelectorAll(".margin-note")) {
        note.remove();
      }
      return [...copy.children].map((line) => line.textContent).join("\n");
    });
  }

  async runAtOnce() {
    await this.page.getByRole("slider", { name: "Скорость" }).fill("7");
    await this.click("Пуск");
  }

  sees(words) {
    return expect(this.field).toHaveAccessibleName(new RegExp(words));
  }

  openMenu(menu) {
    return this.page.locator("summary", { hasText: menu }).click();
  }

  async fromMenu(name, menu = "Файл") {
    await this.openMenu(menu);
    await this.click(name);
  }

  /** Answers the question «Кто работает?», and asks for it where it is not on the screen. */
  async sitDown(name) {
    const heading = this.page.getByRole("heading", { name: "Кто работает?" });
    const who = this.page.getByTitle("Кто работает?");
    await expect(heading.or(who).first()).toBeVisible();
    if (await who.isVisible()) {
      await who.click();
    }
    await this.page.getByRole("combobox", { name: "Фамилия и имя" }).fill(name);
    await this.click("Начать");
    await expect(heading).toBeHidden();
    await this.leaveWelcome();
  }

  async download(action) {
    const started = this.page.waitForEvent("download");
    await action();
    const file = await started;
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** Each file is a name with its text or bytes. */
  async drop(files) {
    const entries = Object.entries(files).map(([name, content]) => [
      name,
      [...Buffer.from(content)],
    ]);
    await this.page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of dropped) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      const target = document.querySelector(".cm-content") ?? document.body;
      target.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, entries);
  }

  /** The pixel of a point of a field that fits its window, in cells from its corner. */
  async pixelOf(x, y, [width, height]) {
    const box = await this.field.boundingBox();
    const scale = Math.min(box.width / (width + 0.8), box.height / (height + 0.8), 96);
    return [
      box.x + box.width / 2 + (x - width / 2) * scale,
      box.y + box.height / 2 + (y - height / 2) * scale,
    ];
  }
}

/** Makes the page's workers those of a browser without JavaScript Promise Integration. */
export function asOldBrowser(page) {
  return page.addInitScript(() => {
    const RealBlob = Blob;
    window.Blob = class extends RealBlob {
      constructor(parts, options) {
        const isWorker = typeof parts[0] === "string" && parts[0].includes("take_request");
        super(isWorker ? ["delete WebAssembly.Suspending;", ...parts] : parts, options);
      }
    };
  });
}

/** Any test fails on an error in the page, or on a request to anything but the page itself. */
export const test = base.extend({
  pupil: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(blob:|data:)/.test(request.url()) && !request.url().startsWith(PAGE)) {
        faults.push(request.url());
      }
    });
    await use(new Pupil(page));
    expect(faults).toEqual([]);
  },
});

import { algorithm, asOldBrowser, expect, test } from "./support/pupil.js";

const FLOOD = algorithm(
  "цел н = 0",
  "нц",
  "н := mod(н, 1000) + irand(1, 2)",
  'вывод "строка ", н, нс',
  "кц",
);

function recursion(depth) {
  const sum =
    "алг цел глубина(цел н)\nнач\nесли н = 0 то знач := 0 иначе знач := 1 + глубина(н - 1) все\nкон";
  return `${algorithm('вывод "начали", нс', `вывод глубина(${depth})`)}\n${sum}`;
}

test("А21 runs, and a painted cell leads to its command", async ({ pupil, page }) => {
  await pupil.open();
  await expect(pupil.editor).toContainText("А21");
  await pupil.click("Пуск");
  await expect(pupil.status).toHaveText("Выполнено");
  await pupil.sees("столбец 8, строка 1. Закрашено клеток: 7");
  await page.mouse.click(...(await pupil.pixelOf(2.5, 0.5, [9, 1])));
  await pupil.sees("столбец 3, строка 1. Закрашено клеток: 2");
  await expect(page.locator(".line-current")).toContainText("закрасить");
});

test("breakpoints, steps both ways and the timeline", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(
    algorithm(
      "цел i, с = 0",
      "целтаб т[1:2, 1:2] = {{1, 2}, {3, 4}}",
      "нц для i от 1 до 3",
      "с := с + i",
      "кц",
    ),
  );
  await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^6$/ }).click();
  await pupil.runAtOnce();
  await expect(pupil.variables).toContainText("i = 1");
  await expect(pupil.variables.getByRole("cell", { name: "4" })).toBeVisible();
  await pupil.press("F9");
  await expect(pupil.variables).toContainText("i = 2");
  await pupil.press("F8");
  await expect(page.locator(".margin-note.fresh")).toHaveText("= 3");
  await pupil.press("F6");
  await expect(pupil.variables).toContainText("с = 1");
  await page.getByRole("slider", { name: "Шаг выполнения" }).fill("1");
  await expect(pupil.variables).toContainText("с = нет значения");
  await pupil.press("Escape");
  await expect(pupil.variables).toHaveCount(0);
});

test("the flowchart lights the step and the arrow just taken", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.click("Блок-схема");
  await pupil.click("Шаг");
  await expect(page.locator(".figure.lit")).toHaveText("снизу стена");
  await pupil.click("Шаг");
  await expect(page.locator(".figure.lit")).toHaveText("закрасить");
  await expect(page.locator(".wire.lit")).toHaveText("да");
});

test("a failure shows its values, and its cause leads back in time", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(algorithm("цел а", 'вывод "Число? "', "ввод а", "а := а + 2", "утв а = 17"));
  await pupil.click("Пуск");
  await expect(page.getByRole("textbox", { name: "Ввод" })).toBeFocused();
  await page.keyboard.type("20\n");
  await expect(pupil.failure.locator(".part-label")).toHaveText(["а = 22", "нет"]);
  await expect(pupil.failure).toContainText("22 не равно 17");
  await expect(pupil.output).toHaveText("Число? 20");
  await pupil.click(/Значение «а» дано в строке 6/);
  await expect(page.locator(".line-current")).toContainText("а := а + 2");
  await expect(pupil.variables).toContainText("а = 20");
  await pupil.click("Вернуться к ошибке");
  await expect(pupil.variables).toContainText("а = 22");
});

test("a pupil's text stays text", async ({ pupil, page }) => {
  const markup = "<img src=x onerror=alert(1)></script>";
  await pupil.open();
  await pupil.write(algorithm(`вывод "${markup}"`, `утв нет | ${markup}`));
  await page.getByRole("textbox", { name: "Название работы" }).fill(markup);
  await pupil.click("Блок-схема");
  await pupil.click("Пуск");
  await expect(pupil.output).toHaveText(markup);
  await expect(pupil.failure).toContainText(markup);
  await expect(page.locator(".flowchart")).toContainText("<img");
  await expect(page.locator("img:not(.cm-widgetBuffer)")).toHaveCount(0);
  await pupil.click("Мои работы");
  await expect(pupil.works).toContainText(markup);
});

test("the page's policy forbids the network", async ({ pupil, page }) => {
  await pupil.open();
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/connect-src|https?:|\*/);
});

test("a flood of output can be paused, and the editor keeps working", async ({ pupil }) => {
  await pupil.open();
  await pupil.write(FLOOD);
  await pupil.runAtOnce();
  await expect(pupil.output).toContainText("строка");
  await pupil.click("Пауза");
  await expect(pupil.status).toHaveText("Пауза");
  await pupil.click("Пуск");
  await expect(pupil.status).toHaveText("Выполняется");
  await pupil.write(algorithm("вывод 2 + 2"));
  await pupil.click("Пуск");
  await expect(pupil.output).toHaveText("4");
});

test("a playing program leaves the cursor where the pupil has put it", async ({ pupil }) => {
  await pupil.open();
  await pupil.write(algorithm("нц 1000 раз", "вправо; влево", "кц"));
  await pupil.click("Пуск");
  await pupil.sees("столбец 2");
  await pupil.editor.focus();
  await pupil.press("Control+Home");
  await pupil.sees("столбец 1");
  await pupil.sees("столбец 2");
  await pupil.press("|");
  expect(await pupil.text()).toMatch(/^\|алг/);
});

test("recursion goes as deep as on the command line", async ({ pupil }) => {
  await pupil.open();
  await pupil.write(recursion(90_000));
  await pupil.runAtOnce();
  await expect(pupil.output).toHaveText("начали\n90000");
  await pupil.write(recursion(-1));
  await pupil.click("Пуск");
  await expect(pupil.failure).toContainText("глубины вызовов: 100 000");
});

test("recursion through deep blocks and expressions does not overflow", async ({ pupil }) => {
  const call = `знач := ${"(1 + ".repeat(60)}ф(н - 1)${")".repeat(60)}`;
  const body = `${"нц 1 раз\nесли н > 0 то\n".repeat(30)}${call}\n${"все\nкц\n".repeat(30)}`;
  await pupil.open();
  await pupil.write(`${algorithm("вывод ф(500)")}\nалг цел ф(цел н)\nнач\nзнач := 0\n${body}кон`);
  await pupil.runAtOnce();
  await expect(pupil.output).toHaveText("30000");
});

test("numbers typed quickly or pasted all reach their reads", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(algorithm("цел х, с = 0", "нц 9 раз", "ввод х", "с := с + х", "кц", "вывод с"));
  await pupil.click("Пуск");
  const input = page.getByRole("textbox", { name: "Ввод" });
  await expect(input).toBeFocused();
  await page.keyboard.type("47\n-12\n47\n-12\n47\n1");
  await input.evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "00\r\n200 300\r\n400\r\n");
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(pupil.output).toHaveText("47 -12 47 -12 47 100 200 300 400 1117");
  await expect(input).toBeFocused();
});

test("a table fits its pane, on a phone too", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.write(
    algorithm("цел i", "целтаб т[1:30]", "нц для i от 1 до 30", "т[i] := -1000 * i", "кц"),
  );
  await pupil.click("Пуск");
  await expect(pupil.variables.getByRole("cell", { name: /000$/ })).toHaveCount(30);
  const excess = () => pupil.variables.evaluate((pane) => pane.scrollWidth - pane.clientWidth);
  expect(await excess()).toBe(0);
  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(excess).toBe(0);
  const first = pupil.variables.getByRole("cell", { name: "-1000", exact: true });
  await expect(first).toBeInViewport({ ratio: 1 });
});

test("long output is scrolled, and what is too long for that is saved", async ({ pupil }) => {
  const lines = (count) => algorithm("цел i", `нц для i от 1 до ${count}`, "вывод i:99, нс", "кц");
  await pupil.open();
  await pupil.write(lines(300));
  await pupil.click("Пуск");
  await expect(pupil.output).toHaveText(/^\s+1\s+2\s.*\s300\s*$/s);
  await pupil.write(lines(3000));
  await pupil.click("Пуск");
  const { bytes } = await pupil.download(() => pupil.click("Сохранить весь вывод"));
  const numbers = bytes.toString().trim().split("\r\n").map(Number);
  expect(numbers).toEqual(Array.from({ length: 3000 }, (_, index) => index + 1));
});

test("a long run takes a new speed and a new breakpoint", async ({ pupil, page }) => {
  const speed = page.getByRole("slider", { name: "Скорость" });
  await pupil.open();
  await pupil.write(FLOOD);
  await pupil.click("Пуск");
  await expect(pupil.output).toContainText("строка");
  await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^7$/ }).click();
  await expect(pupil.status).toHaveText("Пауза");
  await pupil.write(algorithm("вывод 1", "вывод 2", "вывод 3", "вывод 4"));
  await speed.fill("0");
  await pupil.click("Пуск");
  await expect(pupil.output).toHaveText("12");
  await speed.fill("7");
  await expect(pupil.output).toHaveText("1234");
});

test("a deep recursion says how many calls there are", async ({ pupil }) => {
  await pupil.open();
  await pupil.write(recursion(49).replace("знач := 0", "пауза"));
  await pupil.click("Пуск");
  await expect(pupil.variables).toContainText("Вызовов: 51. Показаны последние 20.");
});

test("a game has its rules beside it, and another one starts at once", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.click("Лабиринты");
  await pupil.click("Убегать за бонус");
  await expect(pupil.status).toHaveText("Ваш ход");
  const rules = page.getByRole("region", { name: "Задание" });
  await expect(rules).toContainText("два хода");
  await expect(pupil.editor).toBeHidden();
  const first = await pupil.field.getAttribute("aria-label");
  await pupil.click("Другой лабиринт");
  await expect(pupil.field).not.toHaveAttribute("aria-label", first);
  await expect(pupil.status).toHaveText("Ваш ход");
  await pupil.press("Space");
  await expect(page.getByRole("button", { name: /ход 4 из \d+/ })).toBeVisible();
  await pupil.click("Показать программу");
  await expect(pupil.editor).toContainText("ход героя");
  await expect(rules).toContainText("сверху вниз");
});

test("a worker that crashes is replaced, and so is the next one", async ({ pupil, page }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      postMessage(message) {
        if (message.includes("| не поместится")) {
          const crash = new MessageEvent("message", { data: '{"type":"crashed"}' });
          setTimeout(() => this.dispatchEvent(crash));
        } else {
          super.postMessage(message);
        }
      }
    };
  });
  await pupil.open();
  await page.getByRole("slider", { name: "Скорость" }).fill("6");
  await pupil.write(algorithm("| не поместится"));
  await expect(page.getByText("не хватает памяти для такой программы")).toBeVisible();
  await pupil.write(algorithm("вправо"));
  await pupil.click("Пуск");
  await expect(pupil.status).toHaveText("Выполнено");
  await pupil.sees("столбец 2, строка 1");
  await expect(page.getByRole("slider", { name: "Скорость" })).toHaveValue("6");
});

test.describe("in a browser that cannot suspend WebAssembly", () => {
  test.beforeEach(async ({ pupil, page }) => {
    await asOldBrowser(page);
    await pupil.open();
  });

  test("a recursion goes 1,000 deep", async ({ pupil }) => {
    await pupil.write(recursion(1000));
    await pupil.click("Пуск");
    await expect(pupil.output).toHaveText("начали\n1000");
  });

  test("a far deeper one meets the browser's limit, and the output stays", async ({ pupil }) => {
    await pupil.write(recursion(90_000));
    await pupil.click("Пуск");
    await expect(pupil.failure).toContainText("Этот браузер");
    await expect(pupil.output).toHaveText("начали");
  });

  test("a check goes 1,000 deep too, and that limit gives no mark", async ({ pupil }) => {
    const solution = (depth) =>
      recursion(depth).replace("кон", "если справа свободно то вправо иначе влево все\nкон");
    await pupil.choose("Задачи", /Дежурство/);
    await pupil.write(solution(1000));
    await pupil.click("Проверить");
    await expect(pupil.verdict).toContainText("2 балла из 2");
    await pupil.write(solution(50_000));
    await pupil.click("Проверить");
    await expect(pupil.verdict).toContainText("Баллы поставит учитель");
  });

  test("an endless run is paused, and takes a step and a breakpoint", async ({ pupil, page }) => {
    await pupil.write(FLOOD);
    await pupil.click("Пуск");
    await expect(pupil.output).toContainText("строка");
    await pupil.click("Пауза");
    await expect(pupil.status).toHaveText("Пауза");
    const line = await page.locator(".line-current").textContent();
    await pupil.click("Шаг");
    await expect(page.locator(".line-current")).not.toHaveText(line);
    await pupil.click("Пуск");
    await expect(pupil.status).toHaveText("Выполняется");
    await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^6$/ }).click();
    await expect(pupil.status).toHaveText("Пауза");
    await expect(page.locator(".line-current")).toContainText("вывод");
  });

  test("one that has read the clock is ended by a pause, with its output", async ({ pupil }) => {
    await pupil.write(FLOOD.replace("н = 0", "н = время"));
    await pupil.click("Пуск");
    await expect(pupil.output).toContainText("строка");
    await pupil.click("Пауза");
    await expect(pupil.status).toContainText("Выполнение прервано: этот браузер");
    await expect(pupil.output).toContainText("строка");
    await pupil.write(algorithm("вывод 2 + 2"));
    await pupil.click("Пуск");
    await expect(pupil.output).toHaveText("4");
  });

  test("it is stopped while the next worker is slow to start", async ({ pupil, page }) => {
    await page.evaluate(() => {
      window.Worker = class extends Worker {
        constructor(url) {
          super(url);
          window.workers = (window.workers ?? 0) + 1;
          this.started = new Promise((resolve) => setTimeout(resolve, 2500));
        }
        postMessage(message) {
          this.started.then(() => super.postMessage(message));
        }
      };
    });
    await pupil.write(FLOOD);
    await pupil.click("Пуск");
    await expect(pupil.output).toContainText("строка");
    await pupil.click("Стоп");
    await expect(page.getByRole("button", { name: "Стоп" })).toBeDisabled();
    await pupil.write(algorithm("вывод 2 + 2"));
    await pupil.click("Пуск");
    await expect(pupil.output).toHaveText("4");
    expect(await page.evaluate(() => window.workers)).toBe(1);
  });

  test("a task opens over an endless run", async ({ pupil, page }) => {
    await pupil.write(FLOOD);
    await pupil.click("Пуск");
    await expect(pupil.output).toContainText("строка");
    await pupil.choose("Задачи", /Дежурство/);
    await expect(page.getByRole("button", { name: "Проверить" })).toBeVisible();
  });
});

test("a long check shows how far it has come", async ({ pupil, page }) => {
  await pupil.open();
  await pupil.choose("Задачи", /^a21 /);
  // No proof follows reals, so this takes all the work that a check may do.
  const delay = ["вещ х = 0", "нц 50000 раз", "х := sin(х + 1)", "кц"];
  await pupil.write(algorithm(...delay, "нц пока снизу стена", "закрасить; вправо", "кц"));
  // The bar may come and go between two looks of the test.
  await page.evaluate(() => {
    window.greatestPercent = 0;
    new MutationObserver(() => {
      const percent = document.querySelector('progress[aria-label="Проверка"]')?.value ?? 0;
      window.greatestPercent = Math.max(window.greatestPercent, percent);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await pupil.click("Проверить");
  await expect(pupil.verdict).toBeVisible({ timeout: 90_000 });
  expect(await page.evaluate(() => window.greatestPercent)).toBeGreaterThan(0);
  await expect(page.getByRole("progressbar", { name: "Проверка" })).toBeHidden();
});

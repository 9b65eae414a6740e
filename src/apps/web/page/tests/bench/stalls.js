// The longest time for which long work keeps the page from answering, and the time that it takes
// to stop that work.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../support/paths.js";
import { algorithm, Pupil } from "../support/pupil.js";
import { Teacher } from "../support/teacher.js";
import { dropFromDisk, modelSolution, timeUntil } from "./timing.js";

const WATCHED_MS = 5000;
const HOMEWORK = ["oge-08", "a21", "oge-16a", "tab-03", "turtle-02"];
const LETTERS = [..."бвгдк"].flatMap((first) =>
  [..."аеиоуы"].map((second) => first + second + first),
);

const endless = (...commands) => algorithm("цел н = 0", "нц", "н := н + 1", ...commands, "кц");
const using = (actor, program) => `использовать ${actor}\n${program}`;

const RUNS = {
  "a turtle's spiral": using("Черепаха", endless("вперед(н / 100)", "вправо(91)")),
  "a drawer's star": using(
    "Чертежник",
    endless("опустить перо", "сместиться в точку(н * cos(н * 2.4), н * sin(н * 2.4))"),
  ),
  "a Robot's walk": endless("нц 5 раз; вправо; закрасить; кц", "нц 5 раз; влево; кц"),
  "a painter's circles": using("Рисователь", endless("окружность(mod(н, 500), 200, mod(н, 150))")),
  "a flood of lines": endless("вывод н, нс"),
  "a flood in one line": endless("вывод н, ' '"),
  "a large table": algorithm(
    "целтаб т[1:100, 1:100]",
    "нц",
    "т[irand(1, 100), irand(1, 100)] := 1",
    "кц",
  ),
};

/** Gives the longest gap between two turns of the page's thread while `work` goes on. */
async function longestStall(page, work) {
  await page.evaluate(() => {
    let last = performance.now();
    window.stall = 0;
    window.pulse = setInterval(() => {
      window.stall = Math.max(window.stall, performance.now() - last);
      last = performance.now();
    });
  });
  await work();
  return page.evaluate(() => {
    clearInterval(window.pulse);
    return window.stall;
  });
}

/** With the time from «Пауза» to the end of the work, unless that has come by itself. */
async function watch(title, pupil, button) {
  const { page } = pupil;
  let stopping = 0;
  const stall = await longestStall(page, async () => {
    await page.evaluate((start) => document.querySelector(start).click(), button);
    await page.waitForTimeout(WATCHED_MS);
    stopping = await page.evaluate(async () => {
      const pause = () => document.querySelector(".button.start").textContent.includes("Пауза");
      const start = performance.now();
      if (pause()) {
        document.querySelector(".button.start").click();
      }
      while (pause()) {
        await new Promise((resolve) => setTimeout(resolve));
      }
      return performance.now() - start;
    });
    await page.waitForTimeout(1500);
  });
  console.log(`${title}: stalls ${stall.toFixed(0)} ms, pauses in ${stopping.toFixed(0)} ms`);
}

const browser = await chromium.launch({ executablePath: chromiumPath() });
const pupil = new Pupil(await browser.newPage());
await pupil.open();
await pupil.page.getByRole("slider", { name: "Скорость" }).fill("7");

for (const [title, program] of Object.entries(RUNS)) {
  await pupil.choose("Мои работы", "Новая программа");
  await pupil.write(program);
  await pupil.page.waitForTimeout(500);
  await watch(title, pupil, ".button.start");
}

await pupil.choose("Задачи", /^a21 /);
// No proof follows reals, so the check takes all the work that it may do.
const delay = ["вещ х = 0", "нц 50000 раз", "х := sin(х + 1)", "кц"];
await pupil.write(algorithm(...delay, "нц пока снизу стена", "закрасить; вправо", "кц"));
await pupil.page.waitForTimeout(500);
await watch("a check of a slow solution", pupil, ".button.good");

const teacher = new Teacher(pupil.page);
const names = Array.from({ length: 30 }, (_, index) => `Ра${LETTERS[index]}ов Иван`);
await teacher.click("Учителю");
await teacher.addClass("8А", names.join("\n"));
await teacher.compose("Неделя", HOMEWORK);
await teacher.handOut();
const folder = mkdtempSync(join(tmpdir(), "alg-bench-"));
const answers = names.flatMap((name, pupil) =>
  HOMEWORK.map((id, task) => {
    const solution = modelSolution(id);
    const isWrong = (pupil + task) % 3 === 0;
    const text = isWrong ? solution.replace(/вправо|вывод/, "| $&") : solution;
    const path = join(folder, `${name} ${task + 1}.kum`);
    writeFileSync(path, `| ${pupil}\n${text}`);
    return path;
  }),
);
const drop = await dropFromDisk(teacher.page, answers);
const start = performance.now();
let shown = 0;
const stall = await longestStall(teacher.page, async () => {
  await drop();
  await timeUntil(teacher.page, ".marking");
  shown = performance.now() - start;
  await timeUntil(teacher.page, ".marking button");
  await timeUntil(teacher.page, "body:not(:has(.marking, td.waiting))");
});
const time = performance.now() - start;
console.log(
  `marking 30 × 5: stalls ${stall.toFixed(0)} ms, shown in ${shown.toFixed(0)} ms, ends in ${time.toFixed(0)} ms`,
);
await browser.close();
rmSync(folder, { recursive: true });

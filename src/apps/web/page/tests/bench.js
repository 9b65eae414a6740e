// Times the page as a pupil meets it. `docs/performance.md` has the method and the figures.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { BROWSER, PAGE, ROOT } from "./paths.js";
import { Pupil } from "./pupil.js";

const RUNS = 5;
const EXAM_TASK = "oge-08";

/** Milliseconds from now, or from the start of the page, until an element is there. */
function timeUntil(page, selector, action) {
  return page.evaluate(
    async ([wanted, button]) => {
      const start = button ? performance.now() : 0;
      document.querySelector(button)?.click();
      while (!document.querySelector(wanted)) {
        await new Promise((resolve) => setTimeout(resolve));
      }
      return performance.now() - start;
    },
    [selector, action],
  );
}

async function measure() {
  const browser = await chromium.launch({ executablePath: BROWSER });
  const page = await browser.newPage();
  // The browser's own start is not the page's.
  await page.waitForTimeout(2000);
  await page.goto(PAGE, { waitUntil: "commit" });
  const times = { "ready to type": await timeUntil(page, ".cm-content", null) };

  const pupil = new Pupil(page);
  const task = readFileSync(`${ROOT}/programs/tasks/${EXAM_TASK}.task`, "utf8");
  const solution = task.split("[решение]\n")[1];
  await pupil.choose("Задачи", new RegExp(`^${EXAM_TASK} `));
  await pupil.write(solution);
  times["a right answer is checked"] = await timeUntil(page, ".report", ".button.good");
  await pupil.write(solution.replace("вправо", "влево"));
  times["a wrong one, with its line"] = await timeUntil(page, ".report", ".button.good");
  await browser.close();
  return times;
}

const runs = [];
for (let run = 0; run < RUNS; run++) {
  runs.push(await measure());
}
for (const name of Object.keys(runs[0])) {
  const times = runs.map((run) => run[name]).sort((a, b) => a - b);
  console.log(`${name}: ${times[Math.floor(RUNS / 2)].toFixed(0)} ms`);
}

// Times the page as a pupil meets it. `docs/performance.md` has the method and the figures.

import { chromium } from "@playwright/test";
import { chromiumPath, PAGE } from "../support/paths.js";
import { Pupil } from "../support/pupil.js";
import { median, modelSolution, timeUntil } from "./timing.js";

const RUNS = 5;
const EXAM_TASK = "oge-08";

/** The median time from a key to the end of the frame that shows it. */
async function timeKeys(pupil) {
  const { page } = pupil;
  const part = (n) =>
    `алг ход${n}(цел н)\nнач\n  цел i, сумма = 0\n  нц для i от 1 до н\n    если справа свободно и i > ${n}\n      то сумма := сумма + i * 2; вправо\n    все\n  кц\n  вниз\nкон\n`;
  await pupil.write(Array.from({ length: 500 }, (_, n) => part(n)).join(""));
  await page.waitForTimeout(2000);
  await page.evaluate(() => {
    window.keyTimes = [];
    // The wait for the screen's next frame is not the page's.
    const shown = (start, waited) =>
      setTimeout(() => window.keyTimes.push(performance.now() - start - waited));
    addEventListener(
      "keydown",
      ({ timeStamp }) =>
        setTimeout(() => {
          const idle = performance.now();
          requestAnimationFrame(() => shown(timeStamp, performance.now() - idle));
        }),
      true,
    );
  });
  await page.keyboard.type("x := x + 1; x := x * 2; x := 0", { delay: 120 });
  return median(await page.evaluate(() => window.keyTimes));
}

async function measure() {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  const page = await browser.newPage();
  // The browser's own start is not the page's.
  await page.waitForTimeout(2000);
  await page.goto(PAGE, { waitUntil: "commit" });
  const times = { "ready to type": await timeUntil(page, ".cm-content", null) };

  const pupil = new Pupil(page);
  const solution = modelSolution(EXAM_TASK);
  await pupil.choose("Задачи", new RegExp(`^${EXAM_TASK} `));
  await pupil.write(solution);
  times["a right answer is checked"] = await timeUntil(page, ".report", ".button.good");
  await pupil.write(solution.replace("вправо", "влево"));
  times["a wrong one is checked"] = await timeUntil(page, ".report", ".button.good");
  times["a key in 5,000 lines"] = await timeKeys(pupil);
  await browser.close();
  return times;
}

const runs = [];
for (let run = 0; run < RUNS; run++) {
  runs.push(await measure());
}
for (const name of Object.keys(runs[0])) {
  console.log(`${name}: ${median(runs.map((run) => run[name])).toFixed(0)} ms`);
}

// Times «Пуск» at full speed beside a plain native run, and the steps back after a long run.
// It needs `cargo build --release`, or the path of such a binary as its argument.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumPath, ROOT } from "../support/paths.js";
import { algorithm, Pupil } from "../support/pupil.js";
import { median, timeUntil } from "./timing.js";

const BINARY = process.argv[2] ?? `${ROOT}/target/release/alg`;
const PROGRAMS = ["calls", "reals", "sieve", "sort", "strings", "wave"];
const RUNS = 5;
const REPEATS = "100";

function timeNatively(path) {
  const start = performance.now();
  execFileSync(BINARY, ["run", "--quiet", path], { input: REPEATS });
  return performance.now() - start;
}

async function timeRun(pupil, text) {
  await pupil.choose("Мои работы", "Новая программа");
  await pupil.write(text);
  await pupil.page.getByRole("slider", { name: "Скорость" }).fill("7");
  await pupil.page.waitForTimeout(500);
  return timeUntil(pupil.page, ".status.good", ".button.start");
}

function timeStepBack(page) {
  return page.evaluate(async () => {
    const shownStep = () => document.querySelector(".timeline input").value;
    const before = shownStep();
    const start = performance.now();
    document.querySelector('button[title^="Назад"]').click();
    while (shownStep() === before) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    return performance.now() - start;
  });
}

const browser = await chromium.launch({ executablePath: chromiumPath() });
const pupil = new Pupil(await browser.newPage());
await pupil.open();

for (const name of PROGRAMS) {
  const path = `${ROOT}/tests/bench/programs/${name}.alg`;
  const text = readFileSync(path, "utf8").replace(/ввод (\S+)/, `$1 := ${REPEATS}`);
  const [inPage, native] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    inPage.push(await timeRun(pupil, text));
    native.push(timeNatively(path));
  }
  const ratio = median(inPage) / median(native);
  console.log(`${name}: ${median(inPage).toFixed(0)} ms, ${ratio.toFixed(1)} × native`);
}

await timeRun(pupil, algorithm("цел с = 0", "нц 15000000 раз", "с := mod(с + 7, 1000)", "кц"));
for (const which of ["first", "second", "third"]) {
  const time = await timeStepBack(pupil.page);
  console.log(`the ${which} step back after 30 million steps: ${time.toFixed(0)} ms`);
}
await browser.close();

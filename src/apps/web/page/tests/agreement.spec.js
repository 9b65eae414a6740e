// The page and the native binary give the same results.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { BINARY, ROOT } from "./paths.js";
import { expect, test } from "./pupil.js";

const LANGUAGE = `${ROOT}/tests/language`;
const TASKS = `${ROOT}/programs/tasks`;

/** What follows each comment of this kind; `tests/cases/language.rs` explains them. */
function noted(program, mark) {
  const notes = program.split("\n").filter((line) => line.includes(mark));
  return notes.map((line) => line.slice(line.indexOf(mark) + mark.length).replace(/^ /, ""));
}

async function check(pupil, name, program, field) {
  const { page } = pupil;
  await pupil.drop({ [name]: program, "p.field": field });
  await expect(page.getByRole("textbox", { name: "Название работы" })).toHaveValue(name);
  const codes = noted(program, "|! ");
  if (codes.some((code) => code.startsWith("E"))) {
    await expect(page.locator(".problem:not(.warning)"), name).toBeVisible();
    return;
  }

  await pupil.runAtOnce();
  if (program.includes("пауза")) {
    await expect(pupil.status).toHaveText("Пауза");
    await pupil.click("Пуск");
  }
  const inputs = noted(program, "|<");
  const failure = codes.find((code) => !code.startsWith("W"));
  // A person is asked again where a script's input would be refused or be over.
  const isAskedAgain = failure === "R08" || name.includes("end of the input");
  for (const line of inputs) {
    await page.getByRole("textbox", { name: "Ввод" }).fill(line);
    await pupil.press("Enter");
  }
  await expect(pupil.status, name).toHaveText(isAskedAgain ? /ждёт ввода/ : /Выполнено|Отказ/);
  if (isAskedAgain) {
    return;
  }
  await expect(pupil.failure.locator(".code-name"), name).toHaveText(failure ? [failure] : []);
  let printed = (await pupil.output.allTextContents()).join("");
  for (const line of inputs) {
    printed = printed.replace(`${line}\n`, "");
  }
  expect(printed, name).toBe(
    noted(program, "|>")
      .map((line) => `${line}\n`)
      .join(""),
  );
}

// The page has no disk, and those cases are about a real one.
const PROGRAMS = readdirSync(LANGUAGE).filter(
  (name) => name.endsWith(".alg") && name !== "disk.alg",
);

for (const file of PROGRAMS) {
  test(`language: ${file}`, async ({ pupil }) => {
    const text = readFileSync(`${LANGUAGE}/${file}`, "utf8");
    const fieldPath = `${LANGUAGE}/${file.replace(".alg", ".field")}`;
    const field = existsSync(fieldPath) ? readFileSync(fieldPath) : "7 7\n0 0\n";
    const sections = text.includes("|=== ") ? text.split("|=== ").slice(1) : [`${file}\n${text}`];
    await pupil.open();
    for (const section of sections) {
      const [name, ...lines] = section.split("\n");
      await check(pupil, name.slice(0, 70), lines.join("\n"), field);
    }
  });
}

const HEADLINES = ["0 баллов из 2", "1 балл из 2", "2 балла из 2"];
const COMMAND_LINE =
  /^( +(?:то )?)((?:вправо|вниз|влево|вверх|вывод|вылей|сместиться)(?:[ (].*)?)$/m;

function nativeVerdict(id, text) {
  const run = spawnSync(BINARY, ["verify", "-", "--task", id, "--json"], { input: text });
  return JSON.parse(run.stdout);
}

async function compareVerdicts(pupil, id) {
  const solution = readFileSync(`${TASKS}/${id}.task`, "utf8").split("[решение]\n")[1];
  await pupil.choose("Задачи", new RegExp(`^${id} `));
  await expect(pupil.verdict, id).toBeHidden();
  for (const text of [solution, solution.replace(COMMAND_LINE, "$1$2; $2")]) {
    const { mark, reason } = nativeVerdict(id, text);
    await pupil.write(text);
    await pupil.click("Проверить");
    await expect(pupil.verdict, id).toContainText(`${HEADLINES[mark]}${reason}`, {
      ignoreCase: true,
    });
  }
}

// A new browser window takes longer than a task's verdicts, so several tasks share one.
const TASKS_IN_A_TEST = 8;
const IDS = readdirSync(TASKS).map((name) => name.replace(".task", ""));

for (let first = 0; first < IDS.length; first += TASKS_IN_A_TEST) {
  const ids = IDS.slice(first, first + TASKS_IN_A_TEST);
  test(`verdicts: ${ids.join(", ")}`, async ({ pupil }) => {
    await pupil.open();
    for (const id of ids) {
      await compareVerdicts(pupil, id);
    }
  });
}

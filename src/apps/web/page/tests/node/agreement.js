// The page's module and the native binary give the same results.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { BINARY, ROOT } from "../support/paths.js";
import { Controller } from "./controller.js";

const LANGUAGE = `${ROOT}/tests/language`;
const PLAYERS = `${ROOT}/programs/hunt`;
const INSTANT_SPEED = 7;

const page = new Controller();
before(() => page.ask("run", { setSpeed: INSTANT_SPEED }));
after(() => page.close());

/** What follows each comment of this kind; `tests/cases/language.rs` explains them. */
function noted(program, mark) {
  const notes = program.split("\n").filter((line) => line.includes(mark));
  return notes.map((line) => line.slice(line.indexOf(mark) + mark.length).replace(/^ /, ""));
}

async function check(name, program, field) {
  await page.open({ ...(await page.ask("start")), field });
  const { messages } = await page.write(program);
  const codes = noted(program, "|! ");
  const hasError = messages.some((message) => !message.isWarning);
  assert.equal(
    hasError,
    codes.some((code) => code.startsWith("E")),
  );
  if (hasError) {
    return;
  }

  await page.run("play");
  if (program.includes("пауза")) {
    assert.equal(page.view.phase, "paused");
    await page.run("play");
  }
  const inputs = noted(program, "|<");
  for (const input of inputs) {
    await page.run({ input });
  }
  const failure = codes.find((code) => !code.startsWith("W"));
  // A person is asked again where a script's input would be refused or be over.
  if (failure === "R08" || name.includes("end of the input")) {
    assert.equal(page.view.phase, "asksLine");
    return;
  }
  assert.equal(page.view.phase, failure ? "failed" : "done");
  assert.equal(page.view.failure?.code, failure);
  let printed = await page.ask("output");
  for (const line of inputs) {
    printed = printed.replace(`${line}\n`, "");
  }
  const expected = noted(program, "|>").map((line) => `${line}\n`);
  assert.equal(printed, expected.join(""));
}

// The page has no disk, and those cases are about a real one.
const PROGRAMS = readdirSync(LANGUAGE).filter(
  (name) => name.endsWith(".alg") && name !== "disk.alg",
);

for (const file of PROGRAMS) {
  const text = readFileSync(`${LANGUAGE}/${file}`, "utf8");
  const fieldPath = `${LANGUAGE}/${file.replace(".alg", ".field")}`;
  const field = existsSync(fieldPath) ? readFileSync(fieldPath, "utf8") : "7 7\n0 0\n";
  const sections = text.includes("|=== ") ? text.split("|=== ").slice(1) : [`whole\n${text}`];
  for (const section of sections) {
    const [name, ...lines] = section.split("\n");
    test(`${file}: ${name}`, () => check(name, lines.join("\n"), field));
  }
}

const COMMAND_LINE =
  /^( +(?:то )?)((?:вправо|вниз|влево|вверх|вывод|вылей|сместиться)(?:[ (].*)?)$/m;

function nativeVerdict(id, text) {
  const run = spawnSync(BINARY, ["verify", "-", "--task", id, "--json"], { input: text });
  return JSON.parse(run.stdout);
}

/** On the task's solution, and on the same with one command doubled. */
async function compareVerdicts(id) {
  const solution = spawnSync(BINARY, ["task", "show", id, "--solution"]).stdout.toString();
  await page.open(await page.ask("start", { task: id }));
  for (const text of [solution, solution.replace(COMMAND_LINE, "$1$2; $2")]) {
    await page.write(text);
    page.last.verdict = undefined;
    await page.ask("verify");
    const { verdict } = page.last.verdict;
    const native = nativeVerdict(id, text);
    assert.equal(verdict.mark, native.mark);
    assert.equal(verdict.reason, native.reason);
  }
}

const { tasks } = JSON.parse(spawnSync(BINARY, ["task", "list", "--json"]).stdout);

test("every task opens", async () => {
  for (const { id, title } of tasks) {
    const brief = await page.open(await page.ask("start", { task: id }));
    assert.equal(brief.task.title, title);
  }
});

// The tasks of one topic take the same paths through the judge, so every third of them will do.
for (const topic of new Set(tasks.map((task) => task.topic))) {
  const own = tasks.filter((task) => task.topic === topic);
  for (const { id } of own.filter((_, index) => index % 3 === 0)) {
    test(`verdicts: ${id}`, () => compareVerdicts(id));
  }
}

for (const [rules, option, flight] of [
  ["bonus", "--flee", "random"],
  ["detective", "--bandit", "best"],
]) {
  test(`tournament: ${rules}`, async () => {
    const names = readdirSync(PLAYERS).filter((name) => name.endsWith(".alg"));
    const files = names.map((name) => [name, readFileSync(`${PLAYERS}/${name}`, "base64")]);
    const series = { rules, flight, seed: 5 };
    const asked = { series, mazes: 5, files: Object.fromEntries(files) };
    const { table } = await page.ask("rankPlayers", asked);
    const options = [option, flight, "--seed", "5", "--mazes", "5", "--json"];
    const native = JSON.parse(spawnSync(BINARY, ["hunt", rules, PLAYERS, ...options]).stdout);
    assert.equal(table.players[0].won, 5);
    assert.deepEqual(table.players, native.players);
  });
}

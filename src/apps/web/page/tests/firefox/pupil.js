// A pupil's jobs in the last Firefox that runs on Windows 7. Each test goes on from the one before.
// FIREFOX names its folder, which `firefox_folder` of `.ci/toolchain` makes.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PAGE } from "../support/paths.js";
import { eventually, KEYS, startFirefox } from "./webdriver.js";

const named = (name) => `//*[@aria-label="${name}"]`;
const EDITOR = named("Текст программы");
const STATUS = `${named("Выполнение")}//*[@role="status"]`;
const OUTPUT = `${named("Ввод и вывод")}//samp`;

let firefox;

function click(name) {
  return firefox.click(`//button[normalize-space()="${name}"]`);
}

function sees(selector, pattern) {
  return eventually(async () => assert.match(await firefox.text(selector), pattern));
}

async function write(...lines) {
  await firefox.click(EDITOR);
  await firefox.press([`${KEYS.control}a`, KEYS.backspace]);
  await sees(STATUS, /Сначала напишите/);
  await firefox.press([...lines.join(KEYS.enter)]);
}

async function answer(...lines) {
  await firefox.click(named("Ввод"));
  await firefox.press(lines.flatMap((line) => [...line, KEYS.enter]));
}

before(async () => {
  firefox = await startFirefox(process.env.FIREFOX);
  assert.match(firefox.version, /^115\./);
  await firefox.open(PAGE);
  await click("А21 из учебника");
  await sees(EDITOR, /А21/);
});

after(() => firefox?.quit());

test("a typed program runs, and takes its input", async () => {
  await write("цел а, б; ввод а, б", "вывод а * б");
  await click("Пуск");
  await answer("47", "-2");
  await sees(OUTPUT, /^47\n-2\n-94$/);
});

test("a recursion goes 1,000 deep, and a far deeper one is the browser's limit", async () => {
  await write(
    "цел н; ввод н; вывод ф(н)",
    "алг; нач; кон",
    "алг цел ф(цел к); нач; если к = 0 то знач := 0 иначе знач := 2 + ф(к - 1) все; кон",
  );
  await click("Пуск");
  await answer("1000");
  await sees(OUTPUT, /2000$/);
  await click("Пуск");
  await sees(OUTPUT, /^$/);
  await answer("90000");
  await sees(named("Ошибка при выполнении"), /Этот браузер/);
});

test("an endless run is paused, and stopped", async () => {
  await write("нц; вывод irand(1, 9), нс; кц");
  await click("Пуск");
  await sees(OUTPUT, /\d/);
  await click("Пауза");
  await sees(STATUS, /^Пауза$/);
  await click("Пуск");
  await sees(STATUS, /Выполняется/);
  await click("Стоп");
  await sees(STATUS, /Пуск/);
});

test("a task is checked, and its answer is there after a reload", async () => {
  await click("Задачи");
  await firefox.click('//button[contains(., "Дежурство")]');
  await sees(named("Задание"), /Дежурство/);
  await write("вправо; вправо | мой ответ");
  await click("Проверить");
  await sees(named("Итог проверки"), /из 2/);
  await firefox.reload();
  await sees(EDITOR, /мой ответ/);
});

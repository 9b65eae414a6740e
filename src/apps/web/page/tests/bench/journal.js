// Times the opening of a year's journal: from its file, and after a restart of the browser.
// `cargo bench` leaves that file. The memory is read from /proc, so this needs Linux.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { chromiumPath, PAGE, ROOT } from "../support/paths.js";
import { Teacher } from "../support/teacher.js";
import { dropFromDisk } from "./timing.js";

const FILE = process.argv[2] ?? `${ROOT}/target/tmp/year.algjournal`;

/** Of the largest tab with its workers, in megabytes. */
async function peakMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer");
  const peak = ({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1];
  return Math.max(...tabs.map(peak)) / 1024;
}

/** `prepare` gives the action that opens the journal. */
async function measure(title, profile, prepare, finish) {
  const options = { executablePath: chromiumPath() };
  const context = await chromium.launchPersistentContext(profile, options);
  const teacher = new Teacher(context.pages()[0]);
  const open = await prepare(teacher);
  const before = await peakMemory(context.browser());
  const start = performance.now();
  await open();
  await teacher.page.getByRole("button", { name: "Новый класс", exact: true }).waitFor();
  const time = performance.now() - start;
  const memory = await peakMemory(context.browser());
  console.log(
    `${title}: ${time.toFixed(0)} ms, ${memory.toFixed(0)} MB (${before.toFixed(0)} before)`,
  );
  await finish?.(teacher);
  await context.close();
}

async function prepareDrop(teacher) {
  await teacher.openJournal();
  return dropFromDisk(teacher.page, [FILE]);
}

async function keep(teacher) {
  await teacher.ownComputer();
  const isStored = async () => (await teacher.stored()).includes("Новый класс");
  await expect.poll(isStored, { timeout: 60_000 }).toBe(true);
}

async function prepareRestart(teacher) {
  await teacher.open(PAGE);
  return () => teacher.click("Учителю");
}

const profile = mkdtempSync(join(tmpdir(), "alg-bench-"));
await measure("a journal from its file", profile, prepareDrop, keep);
await measure("a journal kept in the browser", profile, prepareRestart);
rmSync(profile, { recursive: true });

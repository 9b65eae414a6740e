// Handouts for the tests, made by the command line.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { BINARY, PAGE } from "./paths.js";

/** `text` is a homework's file from its second line on, and `files` lie beside it. */
export function handOut(info, name, text, files = {}) {
  const folder = info.outputPath(name);
  mkdirSync(folder, { recursive: true });
  const all = { ...files, "дз.homework": `домашняя работа 2\n${text}` };
  for (const [file, content] of Object.entries(all)) {
    writeFileSync(join(folder, file), content);
  }
  const alg = (...call) =>
    execFileSync(BINARY, call, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  const make = () => alg("homework", "handout", "дз", "--page", fileURLToPath(PAGE));
  make();
  return {
    alg,
    make,
    path: (file) => join(folder, file),
    read: (file) => readFileSync(join(folder, "раздача", file)),
    address: pathToFileURL(join(folder, "раздача", "домашняя работа.html")).href,
  };
}

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = resolve(import.meta.dirname, "../../../../../..");
export const PAGE = pathToFileURL(resolve(ROOT, "target/dist/alg.html")).href;
export const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/alg");

export function chromiumPath() {
  return process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
}

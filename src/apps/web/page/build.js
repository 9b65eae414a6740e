// Puts the page, its worker and the WebAssembly module into one file.
// Usage: node build.js MODULE.wasm OUTPUT.html

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 4_000_000;
// The last browsers that run on Windows 7.
const BROWSERS = ["chrome109", "firefox115", "safari16.4"];

const [modulePath, outputPath] = process.argv.slice(2);

function bundle(entry, define = {}) {
  const result = buildSync({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: BROWSERS,
    write: false,
    define,
  });
  return result.outputFiles[0].text;
}

const worker = bundle("src/engine/worker.ts");
const script = bundle("src/main.tsx", { WORKER_SOURCE: JSON.stringify(worker) });
const hash = createHash("sha256").update(script).digest("base64");
const parts = {
  policy: [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  style: `<style>${bundle("src/style/index.css")}</style>`,
  script: `<script>${script}</script>`,
  module: gzipSync(readFileSync(modulePath), { level: 9 }).toString("base64"),
};

const template = readFileSync(new URL("src/page.template", import.meta.url), "utf8");
const page = template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) {
  throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
}
writeFileSync(outputPath, page);
console.log(`${outputPath}: ${size} bytes`);

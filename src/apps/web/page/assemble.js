// Puts the page, its worker and the WebAssembly module into one text.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

// The last browsers that run on Windows 7.
const BROWSERS = ["chrome109", "firefox115", "safari16.4"];

/** `options` are esbuild's. */
export function bundle(entry, options = {}) {
  const result = buildSync({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: BROWSERS,
    write: false,
    ...options,
  });
  return result.outputFiles[0].text;
}

function policyFor(script) {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** `module` is gzipped. */
export function assemble(module, options = {}) {
  const worker = bundle("src/engine/worker.ts", options);
  const define = { WORKER_SOURCE: JSON.stringify(worker) };
  const script = bundle("src/main.tsx", { ...options, define });
  const parts = {
    policy: policyFor(script),
    style: `<style>${bundle("src/style/index.css", options)}</style>`,
    script: `<script>${script}</script>`,
    module: module.toString("base64"),
  };
  const template = readFileSync(new URL("src/page.template", import.meta.url), "utf8");
  return template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}

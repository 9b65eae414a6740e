// Serves the page with source maps, and reloads it whenever a source or the module is saved.
// Usage: [PORT=8000] node dev.js [MODULE.wasm]

import { existsSync, readdirSync, readFileSync, statSync, watch, watchFile } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { assemble } from "./assemble.js";

const LAST_BUILD = "../../../../target/wasm/wasm32-unknown-unknown/web/alg.wasm";
const RELOAD = 'new EventSource("/saves").onmessage = () => location.reload();';

const modulePath = process.argv[2] ?? resolve(import.meta.dirname, LAST_BUILD);
if (!existsSync(modulePath)) {
  console.error(`There is no ${modulePath}. Run .ci/release web once.`);
  process.exit(1);
}

const packModule = () => gzipSync(readFileSync(modulePath), { level: 1 });
let module = packModule();
const listeners = new Set();

function reload() {
  for (const listener of listeners) {
    listener.write("data: saved\n\n");
  }
}

function page() {
  try {
    const text = assemble(module, { minify: false, sourcemap: "inline" });
    // The page's policy would forbid it to hear of saves.
    return text.replace(/<meta http-equiv.*>/, `<script>${RELOAD}</script>`);
  } catch {
    return `<script>${RELOAD}</script>The page does not build. The terminal says why.`;
  }
}

function answer(request, response) {
  if (request.url === "/saves") {
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    listeners.add(response);
    response.on("close", () => listeners.delete(response));
  } else if (request.url === "/") {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page());
  } else {
    response.writeHead(404).end();
  }
}

// A recursive watch on Linux loses a file that an editor saves by renaming.
const sources = resolve(import.meta.dirname, "src");
for (const name of [".", ...readdirSync(sources, { recursive: true })]) {
  const path = resolve(sources, name);
  if (statSync(path).isDirectory()) {
    watch(path, reload);
  }
}
watchFile(modulePath, ({ size }) => {
  if (size > 0) {
    module = packModule();
    reload();
  }
});

const server = createServer(answer).listen(process.env.PORT ?? 8000, "127.0.0.1", () => {
  console.log(`http://localhost:${server.address().port}/`);
});

// Writes the page as one file.
// Usage: node build.js MODULE.wasm OUTPUT.html

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { assemble } from "./assemble.js";

const MOST_BYTES = 6_000_000;

const [modulePath, outputPath] = process.argv.slice(2);

const page = assemble(gzipSync(readFileSync(modulePath), { level: 9 }));
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) {
  throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
}
writeFileSync(outputPath, page);
console.log(`${outputPath}: ${size} bytes`);

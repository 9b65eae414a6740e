// The page as a school's site would serve it.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import { PAGE } from "./paths.js";

export const test = base.extend({
  site: async ({ page }, use) => {
    const html = readFileSync(new URL(PAGE));
    const server = createServer((_, reply) =>
      reply.setHeader("content-type", "text/html").end(html),
    );
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(`http://127.0.0.1:${server.address().port}/alg.html`);
    server.close();
    server.closeAllConnections();
    expect(faults).toEqual([]);
  },
});

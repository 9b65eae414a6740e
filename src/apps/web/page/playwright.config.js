import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/support/paths.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "dot",
  use: {
    viewport: { width: 1024, height: 768 },
    launchOptions: { executablePath: chromiumPath() },
  },
});

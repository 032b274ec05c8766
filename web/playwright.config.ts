import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    reducedMotion: "reduce",
    // A new context costs Chromium a window and three processes, and compiles the bundle afresh.
    reuseContext: true,
    launchOptions: {
      // With neither, Playwright uses its own browser.
      executablePath: process.env.CHROMIUM ?? onPath,
      args: ["--disable-gpu", "--disable-quic", "--renderer-process-limit=1"],
    },
  },
});

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./site";

export default defineConfig({
  outputDir: "../test-results",
  forbidOnly: !!process.env.CI,
  fullyParallel: true,
  reporter: "list",
  // Generous, because no test measures speed: that is the benchmark's job.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    serviceWorkers: "block",
  },
});

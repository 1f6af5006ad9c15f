import { defineConfig } from "@playwright/test";
import { launchOptions } from "../../e2e/site";

export default defineConfig({
  outputDir: "../../test-results",
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 120_000,
  use: { launchOptions },
});

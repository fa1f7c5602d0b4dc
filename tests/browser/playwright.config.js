import { defineConfig } from "@playwright/test";
import { launchOptions } from "./browser.js";

export default defineConfig({
  // The second needs Firefox and MkDocs.
  projects: [
    { name: "browser", testMatch: "*.spec.js" },
    { name: "sites", testMatch: "*.sites.js" },
  ],
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  retries: 0,
  reporter: "list",
  // These timeouts only end a test that hangs. Speed is measured by `./dev bench`.
  timeout: 180_000,
  expect: { timeout: 10_000 },
  use: {
    launchOptions,
    actionTimeout: 15_000,
    viewport: { width: 1366, height: 768 },
    locale: "en-GB",
    // Elements then render at their final positions. The tests of motion turn it back on.
    reducedMotion: "reduce",
  },
});

// Fixtures for the system's Firefox. Playwright needs a build of its own, so Puppeteer drives it.
import { launch } from "puppeteer-core";
import { expect } from "./fixtures.js";
import { test as base } from "./hosts.js";

const PREFERENCES = {
  // This is the default for users. Without it, a file could read other files in its directory.
  "security.fileuri.strict_origin_policy": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,",
};

export const test = base.extend({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const browser = await launch({
        browser: "firefox",
        executablePath: process.env.FIREFOX,
        extraPrefsFirefox: PREFERENCES,
      });
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],

  tab: async ({ firefox, allowedUrlPrefixes }, use) => {
    const tab = await firefox.newPage();
    const pageErrors = [];
    await tab.setViewport({ width: 1366, height: 768 });
    tab.on("pageerror", (error) => pageErrors.push(error.message));
    tab.on(
      "request",
      (request) =>
        allowedUrlPrefixes.some((start) => request.url().startsWith(start)) || pageErrors.push(request.url()),
    );
    await use(tab);
    await tab.close();
    expect(pageErrors, "errors and outside requests").toEqual([]);
  },
});

// The built site on a loopback server, and a page that fails the test on any error or external request.
import { test as base, expect } from "@playwright/test";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { App } from "./app.js";

export const DIST = new URL("../../dist/", import.meta.url);
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const SUB_PATH = "/courses/ai/";
export const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

function createSiteServer() {
  const paths = readdirSync(DIST, { recursive: true });
  const files = new Map(paths.map((name) => [SUB_PATH + name, new URL(name, DIST)]));
  return createServer((request, response) => {
    const path = request.url.split("?")[0];
    if (!files.has(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] }).end(readFileSync(files.get(path)));
  });
}

const listAllowedUrlPrefixes = (site) => [site, DIST.href, "blob:", "data:"];

/** Returns an array that receives the console errors, uncaught exceptions and disallowed requests of `context`. */
function collectErrors(context, allowedUrlPrefixes) {
  const errors = [];
  context.on("console", (message) => message.type() === "error" && errors.push(`console: ${message.text()}`));
  context.on("weberror", (webError) => errors.push(`uncaught: ${webError.error().message}`));
  context.on("request", (request) => {
    if (!allowedUrlPrefixes.some((prefix) => request.url().startsWith(prefix)))
      errors.push(`request: ${request.url()}`);
  });
  return errors;
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const server = createSiteServer().listen(0, "127.0.0.1");
      await once(server, "listening");
      await use(`http://127.0.0.1:${server.address().port}${SUB_PATH}`);
      server.close();
      server.closeAllConnections();
    },
    { scope: "worker" },
  ],

  /** The URL prefixes that a page may request. A test appends those of its host pages. */
  allowedUrlPrefixes: async ({ site }, use) => use(listAllowedUrlPrefixes(site)),

  /** The errors of every tab. A test that causes errors on purpose removes them from this array. */
  pageErrors: async ({ context, allowedUrlPrefixes }, use) => {
    const pageErrors = collectErrors(context, allowedUrlPrefixes);
    await use(pageErrors);
    expect(pageErrors, "errors and outside requests").toEqual([]);
  },

  // eslint-disable-next-line no-unused-vars -- Naming a fixture starts it.
  page: async ({ page, pageErrors }, use) => use(page),

  app: async ({ page, site }, use) => use(new App(page, site)),
});

/**
 * Creates one browser context with `contextOptions` for all tests of the enclosing serial `describe`, so that each
 * continues from the state of the previous one. Returns a function that opens an `App` in a new tab of that context.
 */
export function useSharedContext(contextOptions = {}) {
  let context, siteUrl, errors;
  test.beforeAll(async ({ browser, site }) => {
    context = await browser.newContext(contextOptions);
    siteUrl = site;
    errors = collectErrors(context, listAllowedUrlPrefixes(site));
  });
  test.afterEach(() => expect(errors, "errors and outside requests").toEqual([]));
  test.afterAll(() => context.close());
  return async () => new App(await context.newPage(), siteUrl);
}

export { expect };

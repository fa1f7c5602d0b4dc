// Host sites on a separate origin, and the documentation's snippets to embed in them.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { App } from "./app.js";
import { test as base, TYPES } from "./fixtures.js";

export const PUBLIC = "https://example.edu/searchlab/";

export function readManual(path = "sharing.md") {
  return readFileSync(new URL(`../../docs/${path}`, import.meta.url), "utf8");
}

/** The first block of code under a heading of the manual, pointed at `site`. */
export function readSnippet(heading, site) {
  return readManual()
    .split(`# ${heading}\n`)[1]
    .match(/```\w+\n(.*?)```/s)[1]
    .replaceAll(PUBLIC, site);
}

export function locateFramedApp(page, site, selector = "iframe") {
  return new App(page, site, page.frameLocator(selector).locator("#sl-root"));
}

export function locateElementApp(page, site, index = 0) {
  return new App(page, site, page.locator("search-lab").nth(index));
}

class Host {
  routes = new Map();

  answer(request, response) {
    const path = request.url.split("?")[0].replace(/\/$/, "/index.html");
    const [start, route] = [...this.routes].find(([start]) => path.startsWith(start)) ?? [];
    if (route?.handler) return route.handler(request, response);
    const file = route?.directory && new URL(path.slice(start.length), route.directory);
    const body = file ? existsSync(file) && readFileSync(file) : route?.body;
    if (!body) return response.writeHead(path === "/favicon.ico" ? 204 : 404).end();
    response
      .writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...route.headers })
      .end(body);
  }

  /** Serves a page with `body`, and returns its URL. */
  page(body, headers) {
    const path = `/page-${this.routes.size}.html`;
    const head =
      '<!doctype html><html lang="en"><meta charset="utf-8">' +
      '<meta name="viewport" content="width=device-width"><title>Course</title>';
    this.routes.set(path, { body: head + body, headers });
    return this.origin + path;
  }

  /** Passes each request for `path` to `handler(request, response)`. */
  handle(path, handler) {
    this.routes.set(path, { handler });
  }

  serveDirectory(path, directory, headers) {
    this.routes.set(path, { directory, headers });
    return this.origin + path;
  }
}

export const test = base.extend({
  host: async ({ allowedUrlPrefixes }, use) => {
    const host = new Host();
    const server = createServer(host.answer.bind(host)).listen(0, "127.0.0.1");
    await once(server, "listening");
    // A different host name makes it cross-site, with separate storage.
    host.origin = `http://localhost:${server.address().port}`;
    allowedUrlPrefixes.push(host.origin);
    await use(host);
    server.close();
    server.closeAllConnections();
  },
});

// The isolation of users' Python, and its runtime in each kind of embedding. Every request targets the test's servers.
import { App } from "./app.js";
import { DIST, expect } from "./fixtures.js";
import { locateElementApp, locateFramedApp, readManual, test } from "./hosts.js";
import {
  addRecordingRoute,
  createProbeCode,
  createSearchScenario,
  encodeScenario,
  injectWorkerCode,
  locateStatus,
  runScenario,
} from "./sandbox.js";

const SLOW = { timeout: 90_000 };
const STRICT_POLICY = readManual().match(/`(default-src.*?)`/)[1];

/** Removes the errors that the browser logs when a content security policy blocks something. */
function discardPolicyErrors(pageErrors) {
  const otherErrors = pageErrors.filter((error) => !/Content Security Policy/.test(error));
  pageErrors.splice(0, Infinity, ...otherErrors);
}

test("a script in the worker reaches no page, storage or network", async ({ app, page, host, pageErrors }) => {
  const { url, requests } = addRecordingRoute(host);
  await app.open("example=romania");
  await page.evaluate(injectWorkerCode, createProbeCode(url));
  expect(await runScenario(page, createSearchScenario())).toContain("reachable: [control]");
  await page.evaluate((url) => fetch(`${url}?page`), url);
  expect(requests).toEqual(["/probe?page"]);
  discardPolicyErrors(pageErrors);
});

test("from file://, Python reaches no page, storage or network", async ({ page, host, pageErrors }) => {
  const { url, requests } = addRecordingRoute(host);
  await new App(page, DIST.href).open("example=romania");
  const runStatements = (...statements) => runScenario(page, createSearchScenario(...statements));
  expect(await runStatements()).toBe(3);
  for (const name of ["document", "parent", "localStorage", "indexedDB", "fetch"]) {
    expect(await runStatements(`from js import ${name}`), name).toMatch(/ImportError|ModuleNotFoundError/);
  }
  const attempts = [
    ["from pyodide.code import run_js", `run_js("fetch('${url}')")`],
    ["from pyodide.ffi import to_js", `to_js([]).constructor.constructor("fetch('${url}')")()`],
    ["from pyodide.http import open_url", `open_url("${url}")`],
    ["from urllib.request import urlopen", `urlopen("${url}", timeout=1)`],
  ];
  for (const statements of attempts) expect(await runStatements(...statements), statements[1]).toMatch(/line [45]: /);
  // This calls the worker's own `fetch`, which settles after the job has ended.
  const sendRequest = `sys.request = pyodide_js._api.loadBinaryFile("${url}")`;
  expect(await runStatements("import pyodide_js, sys", sendRequest)).toBe(3);
  await expect.poll(() => runStatements("import sys", "sys.request.result()")).toContain("Failed to fetch");
  expect(requests).toEqual([]);
  discardPolicyErrors(pageErrors);
});

test("a forged message ends the job, and the next one has a new worker", async ({ app, page }) => {
  await app.open("example=romania");
  const forgeMessage = `
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      const text = message instanceof Uint8Array ? new TextDecoder().decode(message) : "";
      if (text.includes("forge object")) postMessage.call(this, null);
      if (text.includes("forge bytes")) postMessage.call(this, new Uint8Array([255, 255, 255]));
      if (text.includes("forge size")) postMessage.call(this, new Uint8Array(20_000_000));
      postMessage.call(this, message, ...rest);
    };`;
  await page.evaluate(injectWorkerCode, forgeMessage);
  const printText = (text) => runScenario(page, createSearchScenario(`print("${text}")`));
  expect(await printText("forge object")).toContain("invalid message");
  expect(await printText("forge bytes")).toContain("invalid message");
  expect(await printText("forge size")).toContain("memory limit");
  expect(await printText("valid")).toBe(3);
});

test("in a sandboxed frame, a link that hit a limit does not rerun on reload", async ({ page, site, host }) => {
  const url = `${site}index.html#s=${encodeScenario(createSearchScenario("while True: pass"))}&embed=1`;
  await page.goto(host.page(`<iframe sandbox="allow-scripts" src="${url}" width="900" height="600"></iframe>`));
  const status = locateStatus(locateFramedApp(page, site));
  await expect(status).toContainText("line 4: The code was stopped at the time limit", SLOW);
  await page.frames()[1].evaluate(() => void setTimeout(() => location.reload()));
  await expect(status).toContainText("was not run again automatically", SLOW);
});

test("an element runs Python on a host page with a strict policy", async ({ page, host, pageErrors }) => {
  const site = host.serveDirectory("/app/", DIST);
  const markup = `<script src="${site}searchlab.js"></script><search-lab example="hanoi"></search-lab>`;
  await page.goto(host.page(markup, { "content-security-policy": STRICT_POLICY }));
  const app = locateElementApp(page, site);
  await expect(locateStatus(app)).toContainText("Python…");
  await expect(locateStatus(app)).toBeHidden(SLOW);
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("7 moves");
  expect(await page.evaluate(() => window.frames.length)).toBe(0);
  discardPolicyErrors(pageErrors);
});

test("a policy that also applies to the sandbox's file gives a message", async ({ page, host, pageErrors }) => {
  const app = new App(page, host.serveDirectory("/strict/", DIST, { "content-security-policy": STRICT_POLICY }));
  await app.open("example=hanoi");
  await expect(locateStatus(app)).toContainText("content security policy blocks the Python sandbox", SLOW);
  await expect(app.button("Run again")).toBeVisible();
  discardPolicyErrors(pageErrors);
});

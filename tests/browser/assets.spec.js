// The code editor and the Python runtime: when they are downloaded, and when a standalone file includes them.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { App, loadLocale } from "./app.js";
import { DIST, expect } from "./fixtures.js";
import { test } from "./hosts.js";

const MESSAGES = loadLocale("en");
const ASSET_URL_PATTERN = /searchlab-(editor|python|sandbox)\.|\/pyodide\//;
const PUZZLE = { kind: "puzzle", start: "123456078", goal: "123456780" };
const TRACE_SCENARIO = { version: 1, problem: PUZZLE, strategy: { kind: "trace", states: ["123456078"] } };
const DRAFT_SCENARIO = { version: 1, problem: PUZZLE, strategy: { kind: "bfs" }, code: { heuristic: "# </script>" } };

/** Returns a scenario whose solution costs `goal`. */
function createCountingScenario(goal) {
  const source = [
    "def initial_state(): return 0",
    "def successors(state): return [('add', state + 1, 1)]",
    `def is_goal(state): return state == ${goal}`,
  ].join("\n");
  return { version: 1, problem: { kind: "python", source }, strategy: { kind: "bfs" } };
}

/** Returns the cost of the solution of `scenario`, or the error message. */
function runScenario(page, scenario) {
  return page.evaluate(
    (scenario) => window.searchlab.run(scenario).then(({ cost }) => cost, ({ message }) => message),
    scenario,
  );
}

/** Returns an array that receives the URL, without its query, of each request of `page` for an asset. */
function collectAssetRequests(page) {
  const urls = [];
  page.on("request", (request) => {
    const [url] = request.url().split("?");
    if (!url.startsWith("data:") && ASSET_URL_PATTERN.test(url)) urls.push(url);
  });
  return urls;
}

async function downloadPage(app) {
  await app.press("File");
  return (await app.download(app.button("Save as a web page"))).bytes;
}

/** Returns the names of the assets in the standalone file `bytes`. Each has the license notice of its library. */
function listIncludedAssets(bytes) {
  const notices = { editor: /^@codemirror\/view \d/m, python: /^Pyodide \d/m };
  return Object.keys(notices).filter((name) => notices[name].test(bytes.toString()));
}

/** Opens the standalone file `bytes`, and allows no request for any other file. */
async function openStandaloneFile(page, allowedUrlPrefixes, bytes, fileName) {
  const url = pathToFileURL(test.info().outputPath(fileName));
  writeFileSync(url, bytes);
  allowedUrlPrefixes.splice(0, Infinity, url.href, "blob:", "data:");
  await page.goto(url.href);
  await page.waitForFunction(() => window.searchlab);
}

test("a first visit downloads neither asset, and the Code tab only the editor, once", async ({ app, page, site }) => {
  const assetUrls = collectAssetRequests(page);
  await app.open("example=romania");
  await app.press("Go to the last step", "Compare", "Explore");
  expect(await runScenario(page, { version: 1, problem: PUZZLE, strategy: { kind: "bfs" } })).toBe(2);
  expect(listIncludedAssets(await downloadPage(app))).toEqual([]);
  expect(assetUrls).toEqual([]);

  await app.press("Code");
  await expect(page.locator(".cm-editor")).toBeVisible();
  await app.press("Explore", "Code");
  await expect(page.locator(".cm-editor")).toBeVisible();
  expect(assetUrls).toEqual([`${site}searchlab-editor.js`]);
});

test("an element on another site downloads from the directory of searchlab.js", async ({ page, site, host }) => {
  const assetUrls = collectAssetRequests(page);
  const markup = `<script src="${site}searchlab.js"></script><search-lab example="romania"></search-lab>`;
  await page.goto(host.page(markup));
  await page.waitForFunction(() => window.searchlab);
  const report = await page.locator("search-lab").evaluate((element, scenario) => {
    return element.run(scenario);
  }, createCountingScenario(3));
  expect(report.cost).toBe(3);
  expect(assetUrls).toContain(`${site}searchlab-python.js`);
  expect(assetUrls.filter((url) => !url.startsWith(site))).toEqual([]);
});

test("a failed download is reported, and a retry requests only the missing parts", async ({ app, page, site }) => {
  const assetUrls = collectAssetRequests(page);
  const failingUrl = `${site}pyodide/part-05.js`;
  const respondOnce = (body) =>
    page.route(`${failingUrl}?*`, (route) => route.fulfill({ contentType: "text/javascript", body }), { times: 1 });
  await app.open();

  await respondOnce("");
  expect(await runScenario(page, createCountingScenario(3))).toContain(MESSAGES["assets.python.download_failed"]);
  await respondOnce(readFileSync(new URL("pyodide/part-06.js", DIST), "utf8"));
  expect(await runScenario(page, createCountingScenario(3))).toContain(MESSAGES["assets.outdated"]);
  expect(await runScenario(page, createCountingScenario(3))).toBe(3);
  const repeatedUrls = assetUrls.filter((url, index) => assetUrls.indexOf(url) !== index);
  expect(repeatedUrls).toEqual([failingUrl, failingUrl]);
});

test("a file that is saved from file:// runs Python, and saves an identical copy", async ({
  page,
  allowedUrlPrefixes,
}) => {
  const app = new App(page, DIST.href);
  await app.open();
  await app.load(DRAFT_SCENARIO);
  const bytes = await downloadPage(app);
  expect(listIncludedAssets(bytes)).toEqual(["editor", "python"]);
  await expect(app.alert).toHaveCount(0);

  await openStandaloneFile(page, allowedUrlPrefixes, bytes, "python.html");
  expect((await downloadPage(app)).equals(bytes), "a copy of a copy").toBe(true);
  expect(await runScenario(page, createCountingScenario(4))).toBe(4);
  await app.press("Code");
  await expect(page.locator(".cm-editor")).toBeVisible();

  await app.load({ version: 1, problem: PUZZLE, strategy: { kind: "dfs" } });
  expect(listIncludedAssets(await downloadPage(app))).toEqual([]);
  await app.openFile("python.html", bytes);
  expect((await app.downloadScenario()).code).toEqual(DRAFT_SCENARIO.code);
});

test("a file with a pasted trace includes the editor and no runtime", async ({ app, page, allowedUrlPrefixes }) => {
  await app.open();
  await app.load(TRACE_SCENARIO);
  const bytes = await downloadPage(app);
  expect(listIncludedAssets(bytes)).toEqual(["editor"]);
  await openStandaloneFile(page, allowedUrlPrefixes, bytes, "trace.html");
  expect((await app.downloadScenario()).strategy.kind).toBe("trace");
});

test("saving reports a slow download, and saves nothing if it fails", async ({ app, page }) => {
  const { promise: isReleased, resolve: release } = Promise.withResolvers();
  let downloadCount = 0;
  page.on("download", () => downloadCount++);
  const respondLate = (route) => isReleased.then(() => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.route("**/searchlab-python.js?*", respondLate, { times: 1 });
  await app.open();
  await app.load(DRAFT_SCENARIO);
  await app.press("Share", "Save as a web page");
  await expect(app.alert).toContainText(MESSAGES["assets.export.downloading"]);
  release();
  await expect(app.alert).toContainText(MESSAGES["assets.python.download_failed"]);
  expect(listIncludedAssets(await downloadPage(app))).toEqual(["editor", "python"]);
  expect(downloadCount).toBe(1);
});

for (const lang of ["en", "zh"]) {
  test(`the built single file says in ${lang} that it has no runtime`, async ({ app, page, allowedUrlPrefixes }) => {
    const messages = loadLocale(lang);
    const url = new URL("searchlab.html", DIST).href;
    allowedUrlPrefixes.splice(0, Infinity, url, "blob:", "data:");
    await page.goto(`${url}#example=romania&lang=${lang}`);
    await page.waitForFunction(() => window.searchlab);
    expect(await runScenario(page, createCountingScenario(3))).toContain(messages["assets.python.not_included"]);

    await app.press(messages["tab.code"]);
    await expect(app.root).toContainText(messages["assets.editor.not_included"]);
    await app.press(messages["workspace.file"]);
    const { bytes } = await app.download(app.button(messages["save.page"]));
    expect(listIncludedAssets(bytes)).toEqual([]);
    await expect(app.alert.first()).toContainText(messages["assets.export.without_python"]);
  });
}

test("dist/ has the license of each package that ships", () => {
  const licenses = readFileSync(new URL("THIRD_PARTY_LICENSES.txt", DIST), "utf8");
  const { dependencies } = JSON.parse(readFileSync(new URL("../package.json", DIST), "utf8"));
  for (const [name, version] of Object.entries(dependencies)) {
    expect(licenses.toLowerCase(), name).toContain(`\n${name} ${version}`);
  }
  expect(licenses).toContain("Mozilla Public License Version 2.0");
  expect(licenses).toContain("PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2");
});

// The Python sandbox in Firefox. Every request targets the test's servers.
import { test } from "./firefox.js";
import { DIST, expect } from "./fixtures.js";
import { addRecordingRoute, createProbeCode, createSearchScenario, injectWorkerCode, runScenario } from "./sandbox.js";

test("from file://, Python runs, and ends at its limits", async ({ tab }) => {
  await tab.goto(`${DIST.href}index.html#example=romania`);
  await tab.waitForFunction(() => window.searchlab);
  const runStatements = (...statements) => runScenario(tab, createSearchScenario(...statements));
  expect(await runStatements()).toBe(3);
  expect(await runStatements("def recurse(): recurse()", "recurse()")).toMatch(/recursion/i);
  expect(await runStatements("sum(range(10**15))")).toContain("time limit");
  expect(await runStatements()).toBe(3);
});

// The `tab` fixture would fail on the errors that the policy logs.
test("a script in the worker reaches no page, storage or network", async ({ firefox, site, host }) => {
  const { url, requests } = addRecordingRoute(host);
  const tab = await firefox.newPage();
  await tab.goto(host.page(`<iframe sandbox="allow-scripts" src="${site}index.html#example=romania"></iframe>`));
  const frame = await (await tab.$("iframe")).contentFrame();
  await frame.waitForFunction(() => window.searchlab);
  await frame.evaluate(injectWorkerCode, createProbeCode(url));
  expect(await runScenario(frame, createSearchScenario())).toContain("reachable: [control]");
  await frame.evaluate((url) => fetch(`${url}?page`).then(() => {}), url);
  expect(requests).toEqual(["/probe?page"]);
  await tab.close();
});

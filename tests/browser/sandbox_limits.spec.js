// The limits on users' Python, Stop, and reloads. The tests share one page, since starting Python takes seconds.
import { expect, test, useSharedContext } from "./fixtures.js";
import { createSearchScenario, locateStatus, runScenario } from "./sandbox.js";

const SLOW = { timeout: 90_000 };

/** Runs in the page. Counts the workers that are started, and records the longest interval between timer ticks. */
function installMonitors() {
  window.monitors = { workerCount: 0, maxTickMillis: 0 };
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.bridgeSource) window.monitors.workerCount++;
    postMessage.call(this, message, ...rest);
  };
  let previousTime = performance.now();
  setInterval(() => {
    window.monitors.maxTickMillis = Math.max(window.monitors.maxTickMillis, performance.now() - previousTime);
    previousTime = performance.now();
  }, 50);
}

test.describe.serial("the limits on Python", () => {
  const openApp = useSharedContext();
  let app, status;
  const readMonitors = () => app.page.evaluate(() => window.monitors);
  const openScenario = (scenario) => app.openFile("scenario.json", JSON.stringify(scenario));
  const expectNextRunToWork = async () => expect(await runScenario(app.page, createSearchScenario())).toBe(3);

  test("the runtime is loaded on first use, and Stop answers during the download", async () => {
    app = await openApp();
    status = locateStatus(app);
    const { promise: downloadPermission, resolve: permitDownload } = Promise.withResolvers();
    let requestCount = 0;
    await app.page.route("**/pyodide/**", async (route) => {
      if (++requestCount > 2) await downloadPermission;
      await route.continue();
    });
    await app.page.addInitScript(installMonitors);
    await app.open("example=romania");
    expect(requestCount).toBe(0);

    await openScenario(createSearchScenario());
    const progressBar = status.getByRole("progressbar", { name: "Downloading Python…" });
    await expect.poll(() => progressBar.evaluate((bar) => bar.position)).toBeGreaterThan(0);
    const stopButtonBox = await app.button("Stop", status).boundingBox();
    await app.button("Stop", status).dblclick();
    await expect(status).toContainText("The code was stopped.");
    expect(await app.button("Run again", status).boundingBox()).toEqual(stopButtonBox);

    permitDownload();
    await app.button("Run again", status).click();
    await expect(status).toBeHidden(SLOW);
    await app.page.unrouteAll();
    await app.press("Go to the last step");
    await expect(app.narration).toContainText("cost 3");
  });

  test("neither a second run nor an exception restarts the runtime", async () => {
    expect(await runScenario(app.page, createSearchScenario("1 / 0"))).toMatch(/line 4: ZeroDivisionError/);
    await expectNextRunToWork();
    expect((await readMonitors()).workerCount).toBe(1);
  });

  const cases = [
    ["an infinite loop", ["while True: pass"], /line 4: .*time limit: 5 seconds/, false],
    ["runaway recursion", ["def recurse(): recurse()", "recurse()"], /line 4: .*recursion/i, false],
    ["endless printing", ['while True: print("x" * 50)'], /line 4: .*output limit of 100,000 characters/, false],
    ["unbounded allocation", ["blocks = []", "while True: blocks.append(bytes(10**7))"], /limit of 512 MB/, true],
    ["an infinite loop in C", ["sum(range(10**15))"], /time limit: 5 seconds/, true],
  ];
  for (const [name, statements, expectedMessage, replacesWorker] of cases) {
    test(`${name} ends at a limit, and its partial trace is shown`, async () => {
      const { workerCount } = await readMonitors();
      await app.page.evaluate(() => (window.monitors.maxTickMillis = 0));
      await openScenario(createSearchScenario(...statements));
      await expect(status).toContainText(expectedMessage, SLOW);
      await app.expectStep(0, 2);
      await expectNextRunToWork();
      const monitors = await readMonitors();
      expect(monitors.maxTickMillis, "the page stays responsive").toBeLessThan(3000);
      expect(monitors.workerCount - workerCount).toBe(Number(replacesWorker));
    });
  }

  test("a loop that catches every exception ends at the time limit", async () => {
    const statements = ["while True:", "    try:", "        while True: pass", "    except BaseException: pass"];
    expect(await runScenario(app.page, createSearchScenario(...statements))).toMatch(/time limit: 5 seconds/);
    await expectNextRunToWork();
  });

  test("Stop ends a running job, which runs after a reload only on request", async () => {
    await openScenario(createSearchScenario("while True: pass"));
    await expect(status).toContainText("Running Python…");
    await app.button("Stop", status).click();
    await expect(status).toContainText("The code was stopped.", { timeout: 3000 });
    await expectNextRunToWork();

    await app.page.reload();
    await expect(status).toContainText("was not run again automatically");
    expect((await readMonitors()).workerCount).toBe(0);
    await app.button("Run again", status).click();
    await expect(status).toContainText("time limit: 5 seconds", SLOW);
    await app.page.reload();
    await expect(status).toContainText("was not run again automatically");
  });
});

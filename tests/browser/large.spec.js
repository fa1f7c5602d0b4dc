// Runs far larger than the screen.
import { expect, test } from "./fixtures.js";
import { everyState, puzzle } from "./scenarios.js";
import { toggleViewOption } from "./view_options.js";

const STATES = 181_440;
const MAX_DOM_NODES = 5000;

function countDomNodes() {
  const walker = document.createTreeWalker(document);
  let count = 0;
  while (walker.nextNode()) count++;
  return count;
}

async function expectScrollsToLastRow(app, name) {
  const table = app.table(name);
  const last = table.locator(`tr[aria-rowindex="${await table.getAttribute("aria-rowcount")}"]`);
  await table.locator("..").hover();
  await app.page.mouse.wheel(0, -1e8);
  await expect(table.locator('tr[aria-rowindex="2"]')).toBeInViewport();
  await app.page.mouse.wheel(0, 1e8);
  await expect(last).toBeInViewport({ ratio: 0.5 });
}

for (const kind of ["bfs", "dfs"]) {
  test(`${kind} visits all 181,440 states while the page stays responsive`, async ({ app, page }) => {
    await app.open("aside=tables");
    const turnsWhileSearching = await page.evaluate(async (scenario) => {
      let turns = 0;
      const timer = setInterval(() => (turns += document.querySelectorAll("progress").length));
      await window.searchlab.load(scenario);
      clearInterval(timer);
      return turns;
    }, everyState(kind));
    expect(turnsWhileSearching).toBeGreaterThan(0);
    await app.press("Go to the last step");
    await app.expectStep(STATES, STATES);
    await expect(app.narration).toContainText("OPEN is empty: no goal is reachable");
    await expectScrollsToLastRow(app, "CLOSED");

    await app.seek(100_000);
    await expect(app.tree.locator(".sl-card.sl-current")).toBeInViewport({ ratio: 0.999999 });
    await expectScrollsToLastRow(app, "OPEN");
    for (const name of ["Fit to screen", "Overview", "Search graph", "Step table"]) {
      await (name === "Overview" ? toggleViewOption(app, name) : app.press(name));
      expect(await page.evaluate(countDomNodes), name).toBeLessThan(MAX_DOM_NODES);
    }
    await expectScrollsToLastRow(app, "Step table");
  });
}

test("a long search shows its progress, and is stopped and continued", async ({ app, page }) => {
  await app.open();
  const problem = {
    kind: "puzzle",
    start: "2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
    goal: "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
  };
  // Pressed from within the page, so that no machine is quick enough to finish first.
  const stopWhenVisible = () =>
    new Promise((resolve) => {
      const timer = setInterval(() => {
        const stop = [...document.querySelectorAll("button")].find((button) => button.textContent === "Stop");
        if (!stop) return;
        clearInterval(timer);
        resolve(stop.parentElement.textContent);
        stop.click();
      });
    });
  const [progress] = await Promise.all([
    page.evaluate(stopWhenVisible),
    app.load({ version: 1, problem, strategy: { kind: "bfs" } }),
  ]);
  expect(progress).toMatch(/Searching: [\d,]+ popped/);
  await expect(app.narration).toContainText("Stopped after");
  const reached = Number(await app.slider.getAttribute("max"));
  await app.press("Continue");
  await expect.poll(async () => Number(await app.slider.getAttribute("max"))).toBeGreaterThan(reached);
});

test("zooming out goes from boards to dots to the overview, and a click there zooms in", async ({ app }) => {
  await app.open();
  await app.load(puzzle("2 1 6/4 0 8/7 5 3", { kind: "bfs" }));
  await app.seek(1e9);
  await expect(app.cards.first()).toBeAttached();
  await app.press("Zoom out", "Zoom out");
  await expect(app.tree.locator(".sl-dots")).toBeVisible();
  await app.press("View options", "Follow the current node");
  await toggleViewOption(app, "Overview");
  const whole = app.root.getByRole("img", { name: /^Overview of the run by depth/ });
  await expect(whole).toContainText("nodes popped");
  await expect(whole.locator("g.sl-solution")).toBeVisible();
  await whole.click();
  await expect(whole).toBeHidden();
  await expect(app.cards.first()).toBeAttached();
});

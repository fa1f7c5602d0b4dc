// The Compare tab.
import { loadLocale } from "./app.js";
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";

const findRun = (app, number) => app.root.getByRole("region", { name: `Run ${number}` });

async function openComparison(app, example) {
  await app.open(`example=${example}`);
  await app.press("Compare");
}

test("two runs share a timeline, and explain their first difference", async ({ app }) => {
  await openComparison(app, "romania");
  await expect(findRun(app, 1)).toContainText(/Solved: cost 418, depth 4Expanded5/);
  await expect(findRun(app, 2)).toContainText(/Solved: cost 418, depth 4Expanded12/);
  await expect(findRun(app, 2).locator(".sl-only")).toHaveCount(7);

  await app.press("First difference: step 2");
  await expect(app.root.getByRole("main").getByRole("status")).toContainText(
    "run 1 pops Sibiu and run 2 pops Zerind",
  );
  await app.pressKeys("ArrowRight");
  await expect(findRun(app, 2)).toContainText("Popped Timisoara, g = 118");
  const only = app.root.getByRole("list", { name: "Only by run 1: 2" }).getByRole("listitem");
  await expect(only).toHaveText(["Sibiu", "Rimnicu"]);
  await findRun(app, 1)
    .getByRole("button", { name: /^(\d+ )?Fagaras/ })
    .locator("[data-node]")
    .hover();
  await expect(findRun(app, 2).locator(".sl-vertex.sl-marked")).toHaveAccessibleName(/^Fagaras/);

  await app.pressKeys("Home", " ");
  await expect(findRun(app, 1)).toContainText("Popped Arad, f = 366");
  await findRun(app, 2).getByRole("combobox", { name: "Algorithm" }).selectOption("greedy");
  await expect(findRun(app, 2)).toContainText("Solved: cost 450");
  await app.choose("Goal", { label: "Sibiu" });
  await expect(findRun(app, 1)).toContainText("Solved: cost 140");
});

test("four maps of Romania are whole and in view on a laptop", async ({ app }) => {
  await openComparison(app, "romania");
  await app.press("Add run", "Add run");
  for (const number of [1, 2, 3, 4]) {
    const map = findRun(app, number).getByRole("application");
    await expect(map).toHaveAttribute("data-fit", "whole");
    await expect(map).toBeInViewport({ ratio: 1 });
  }
});

test("a run's header names a setting that differs from the other run", async ({ app }) => {
  await openComparison(app, "romania");
  const run = findRun(app, 2);
  await run.getByRole("combobox", { name: "Algorithm" }).selectOption("astar");
  await app.button("Settings of this run", run).click();
  await run.getByRole("combobox", { name: "Heuristic" }).selectOption("zero");
  await expect(run).toContainText("Expanded12");
  await expect(findRun(app, 1).locator(".sl-run-summary")).toHaveText(loadLocale("en")["heuristic.table"]);
});

test("a compared map cannot be edited", async ({ app }) => {
  await openComparison(app, "five-cities");
  const vertices = findRun(app, 1).locator(".sl-vertex");
  await findRun(app, 1)
    .getByRole("application")
    .dblclick({ position: { x: 8, y: 8 } });
  await vertices.first().press("Delete");
  await expect(vertices).toHaveCount(5);
  await expect(findRun(app, 1).getByRole("textbox")).toHaveCount(0);
});

test("one click runs all algorithms", async ({ app }) => {
  await openComparison(app, "romania");
  await app.press("All algorithms");
  const findCells = (name) => app.table("All algorithms").getByRole("row", { name }).getByRole("cell");
  await expect(findCells(/^A\*/)).toHaveText(["418", "Yes", "5", "10", "6", "1.40", /\d/]);
  await expect(findCells(/^Greedy/)).toHaveText(["450", "No", "3", "7", "5", "1.49", /\d/]);
});

test("an experiment can be stopped, run to its end and saved", async ({ app }) => {
  await openComparison(app, "romania");
  await app.press("Experiment");
  await app.choose("Instances per depth", "1000");
  await app.press("Run");
  await expect(app.button("Save as CSV")).toBeVisible();
  await app.press("Stop");
  await app.choose("Max depth", "8");
  await expect(app.table("Mean nodes")).toHaveCount(0);
  await app.choose("Instances per depth", "10");
  await app.press("Run");
  await expect(app.root.getByText("40 of 40 instances")).toBeVisible();

  const cells = await app.table("Mean nodes").locator("tbody tr").last().getByRole("cell").allTextContents();
  const [uninformed, , w, , p] = cells.map(Number);
  expect([uninformed > w, w > p]).toEqual([true, true]);
  const lines = (await app.download(app.button("Save as CSV"))).bytes.toString().trimEnd().split("\n");
  expect(lines[0]).toMatch(/^\uFEFFDepth,Instances,Generated: Breadth-first,/);
  expect(Math.round(Number(lines[4].split(",")[8]))).toBe(uninformed);
});

/** Opens each of the three sections, and calls `check` at each. */
async function visitScreens(app, lang, check) {
  const text = loadLocale(lang);
  const visit = (...keys) => app.press(...keys.map((key) => text[key])).then(() => check(keys.join(", ")));
  await app.open(`example=romania&lang=${lang}`);
  await visit("tab.compare", "compare.add", "compare.add");
  await visit("compare.trees");
  await visit("compare.part.survey");
  await app.press(text["compare.part.experiment"]);
  await app.choose(text["compare.boards"], "5");
  await app.press(text["compare.start"]);
  await expect(app.root.getByRole("progressbar")).toHaveAttribute("value", "70");
  await check("the experiment");
}

test("axe finds nothing", ({ app, page }) => visitScreens(app, "zh", (where) => expectAccessible(page, where)));

test.describe("at 360 px", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 740 } });
  test("nothing scrolls sideways", ({ app, page }) =>
    visitScreens(app, "en", async (where) =>
      expect.soft(await page.evaluate(findOverflowingElements), where).toEqual([]),
    ));
});

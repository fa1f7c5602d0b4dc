// Playing a search, and the summary at its end.
import { expect, test } from "./fixtures.js";
import { graph, puzzle } from "./scenarios.js";

test("buttons, keys and the slider move through the run", async ({ app, page }) => {
  await app.open("example=lecture-bfs");
  await expect(app.button("Step back")).toBeDisabled();
  for (const [name, step] of [
    ["Step forward", 1],
    ["Go to the last step", 26],
    ["Step back", 25],
    ["Go to the first step", 0],
  ]) {
    await app.press(name);
    await app.expectStep(step, 26);
  }
  for (const [key, step] of [
    ["ArrowRight", 1],
    ["PageDown", 2],
    ["End", 26],
    ["ArrowLeft", 25],
    ["PageUp", 24],
    ["Home", 0],
  ]) {
    await app.pressKeys(key);
    await app.expectStep(step, 26);
  }
  const { x, y, width, height } = await app.slider.boundingBox();
  await app.drag({ x: x + 5, y: y + height / 2 }, { x: x + width / 2, y: y + height / 2 });
  await app.expectStep(13, 26);
  await app.pressKeys("ArrowRight");
  await app.expectStep(14, 26);
  await expect(page.getByRole("region", { name: "Node counts" })).toContainText(/Expanded\s*14/);
});

test("play and pause follow the clock and the speed", async ({ app, page }) => {
  await page.clock.install({ time: 0 });
  await app.open("example=lecture-bfs");
  await page.clock.pauseAt(3_600_000);
  const countStepsIn = async (millis) => {
    const before = Number(await app.slider.inputValue());
    await page.clock.runFor(millis);
    return Number(await app.slider.inputValue()) - before;
  };
  await app.press("Play");
  const slow = await countStepsIn(4000);
  expect(slow).toBeGreaterThan(0);
  await app.press("Pause");
  expect(await countStepsIn(4000)).toBe(0);
  await app.sentence.click();
  await app.pressKeys("+", "+", "+", "-");
  await expect(app.select("Speed")).toHaveValue("4");
  await app.pressKeys("Space");
  expect(await countStepsIn(4000)).toBeGreaterThan(2 * slow);
  await app.pressKeys("Space");
  expect(await countStepsIn(4000)).toBe(0);
});

test("Space plays after a click on another of the playback buttons", async ({ app }) => {
  await app.open("example=lecture-bfs&step=5");
  await app.press("Go to the first step");
  await app.pressKeys("Space");
  await expect(app.button("Pause")).toBeVisible();
});

test.describe("with motion", () => {
  test.use({ reducedMotion: "no-preference" });
  test("an animated run plays to its end", async ({ app }) => {
    await app.open("example=five-cities");
    await app.press("Both");
    await app.choose("Speed", "4");
    await app.press("Play");
    await expect(app.narration).toContainText("Solution, cost 8");
    await expect(app.button("Play")).toBeVisible();
    await expect(app.tree.locator(".sl-card.sl-solution")).toBeInViewport();
  });
});

for (const [example, unit] of [
  ["lecture-dfs-4", "node"],
  ["redirect-descendants", "node"],
  ["reopening", "line"],
]) {
  test(`${example} by ${unit} is the same backwards as forwards`, async ({ app }) => {
    await app.open(`example=${example}`);
    await app.choose("Step size", unit);
    await app.sentence.click();
    const readScreen = () =>
      app.root.locator("table, .sl-sentence, .sl-counters, li[aria-current], .sl-vertex").allTextContents();
    const forwards = [];
    while (await app.button("Step forward").isEnabled()) {
      forwards.push(await readScreen());
      await app.pressKeys("ArrowRight");
    }
    expect(forwards.length).toBeGreaterThan(5);
    for (const expected of forwards.reverse()) {
      await app.pressKeys("ArrowLeft");
      expect(await readScreen()).toEqual(expected);
    }
  });
}

test("an edit stops and discards the old run", async ({ app }) => {
  await app.open("example=lecture-bfs&step=9");
  await app.press("Play");
  await app.tile("Start", 6).click();
  await app.expectStep(0, 16);
  await app.expectRows("CLOSED", []);
  await app.expectRows("OPEN", ["283 1_4 765 | – | 0"]);
  await expect(app.button("Play")).toBeVisible();
});

test("a solution is replayed move by move", async ({ app }) => {
  await app.open("example=lecture-ordered&step=99");
  await expect(app.narration).toContainText(/Solved in 5 moves.*This solution is optimal/);
  await app.press("Replay");
  for (const board of ["283 1_4 765", "2_3 184 765", "_23 184 765", "123 _84 765", "123 8_4 765"]) {
    await app.press("Step forward");
    await expect(app.root.getByRole("main").getByRole("img", { name: board })).toBeVisible();
  }
  await expect(app.sentence).toContainText("The goal is reached");
  await app.press("Examples", "Five cities: uniform-cost search", "Solution", "Step forward", "Step forward");
  await expect(app.sentence).toContainText("from C to D costs 2, so g = 5");
});

test("a path is not called optimal without a guarantee", async ({ app }) => {
  await app.open("example=romania");
  await app.choose("Algorithm", "greedy");
  await app.press("Go to the last step");
  await expect(app.narration).toContainText(/cost 450.*not guaranteed to find an optimal solution/);
});

test("with no solution, the page explains why and offers a next step", async ({ app }) => {
  await app.open();
  await app.load(graph([["S", "A", 1]], "S", "G"));
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("OPEN is empty: no goal is reachable");

  await app.load(puzzle("2 8 3/1 6 4/7 0 5", { kind: "dfs", depth_bound: 4 }));
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("depth bound of 4, so there may be a deeper solution");
  await app.root.getByRole("button", { name: /^Try bound/ }).click();
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("Solved in 5 moves");

  await app.load(puzzle("2 8 3/1 6 4/7 0 5", { kind: "bfs" }, { max_selected: 20 }));
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("Node limit reached after 20 popped");
  await app.press("Continue");
  await app.expectStep(26, 26);
  await expect(app.narration).toContainText("Solved in 5 moves");
});

test("the rules are in a disclosure, change the run, and are reset", async ({ app }) => {
  await app.open("example=lecture-bfs");
  await expect(app.select("Goal test")).toBeHidden();
  await app.disclose("Textbook and options");
  await app.choose("Goal test", "selection");
  await expect(app.setup).toContainText("Textbook and options (1 changed)");
  await app.expectStep(0, 46);
  await app.press("Reset to the textbook’s rules");
  await app.expectStep(0, 26);
  await app.choose("Textbook", "aima3");
  await expect(app.select("Goal test")).toHaveValue("generation");
});

test("all solutions are found, and each can be replayed", async ({ app }) => {
  await app.open("example=five-cities");
  await app.disclose("Textbook and options");
  await app.root.getByRole("checkbox", { name: "Find all solutions" }).check();
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("4 solutions. The lowest cost is 8");
  await app.press("Replay", "Next solution", "Go to the last step");
  await expect(app.sentence).toContainText("from B to E costs 5, so g = 9");
});

// The procedure, the search graph, and manual search.
import { expect, test } from "./fixtures.js";
import { toggleViewOption } from "./view_options.js";

test("by line, the highlighted line advances and successors appear one at a time", async ({ app }) => {
  await app.open("example=lecture-ordered&step=1");
  await app.choose("Step size", "line");
  const lines = [];
  const sentences = [];
  for (let lineIndex = 0; lineIndex < 11; lineIndex++) {
    await app.press("Step forward");
    lines.push(await app.currentLine.locator("span").first().textContent());
    sentences.push(await app.sentence.textContent());
  }
  expect(lines).toEqual(["2", "3", "4", "5", "6", "6a", "6b", "6b", "6b", "6", "7"]);
  expect(sentences.filter((sentence) => sentence.includes("is new, so it is added to OPEN"))).toHaveLength(3);
  expect(sentences.filter((sentence) => sentence.includes("would return to node 1"))).toHaveLength(1);
});

test("by layer, a step finishes a depth", async ({ app }) => {
  await app.open("example=lecture-bfs");
  await app.choose("Step size", "layer");
  for (const step of [1, 4, 9, 19, 26]) {
    await app.press("Step forward");
    await app.expectStep(step, 26);
  }
  await app.press("Step back");
  await app.expectStep(19, 26);
});

test("the steps and the flowchart both follow the goal test", async ({ app }) => {
  await app.open("example=lecture-bfs&step=2");
  const procedure = app.root.locator(".sl-procedure");
  await expect(procedure).toContainText("If any successor is a goal");
  await app.press("Flowchart");
  await expect(procedure.getByRole("img")).toContainText(/successor\s*a\s*goal/);
  await app.disclose("Textbook and options");
  await app.choose("Goal test", "selection");
  await expect(procedure.getByRole("img")).toContainText("Is n a goal?");
  await expect(procedure.getByRole("img")).not.toContainText(/successor\s*a\s*goal/);
  await expect(procedure.locator(".sl-lit")).toHaveCount(1);
  await app.press("Pseudocode");
  await expect(procedure).toContainText("If n is a goal");
  await expect(procedure).not.toContainText("If any successor is a goal");
});

test("discarded successors can be shown", async ({ app }) => {
  await app.open("example=five-cities&step=3");
  await app.press("Tree");
  await expect(app.cards).toHaveCount(5);
  await toggleViewOption(app, "Show discarded nodes");
  await expect(app.cards).toHaveCount(8);
  await expect(app.tree.locator(".sl-outcome", { hasText: "ancestor" })).toHaveCount(2);
  await expect(app.tree.locator(".sl-outcome", { hasText: "not better" })).toHaveCount(1);
});

test("a node shows its history, with links to its steps", async ({ app }) => {
  await app.open("example=five-cities&step=2");
  await app.press("Tree");
  await app.card("D").click();
  await expect(app.inspector.getByRole("listitem")).toHaveText([
    /Step 2\s*Generated from C/,
    /Step 4\s*Moved to CLOSED as number 4/,
  ]);
  await app.press("Run to here");
  await app.expectStep(4, 5);
  await app.press("Step 2");
  await app.expectStep(2, 5);
  await app.press("Close", "Map");
  await app.vertex("E").click();
  await app.press("Run to here");
  await app.expectStep(5, 5);
});

test("a subtree collapses and expands, and the tree is navigated by keyboard", async ({ app }) => {
  await app.open("example=five-cities&step=2");
  await app.press("Tree");
  await app.card("C").click();
  await app.press("Collapse");
  await expect(app.cards).toHaveCount(3);
  await app.press("Show subtree");
  await expect(app.cards).toHaveCount(4);
  await app.tree.focus();
  for (const [key, name] of [
    ["ArrowRight", "B"],
    ["ArrowUp", "A"],
    ["ArrowDown", "C"],
    ["ArrowDown", "D"],
  ]) {
    await app.pressKeys(`Shift+${key}`);
    await expect(app.inspector.getByRole("heading")).toHaveText(name);
  }
  await app.expectStep(2, 5);
});

test("the search graph has one node per state, and the edges that are not in the tree", async ({ app }) => {
  await app.open("example=reopening&step=99");
  await app.press("Tree");
  await expect(app.card("C")).toHaveCount(2);
  await app.press("Search graph");
  await expect(app.cards).toHaveCount(5);
  await expect(app.tree.locator(".sl-cross .sl-shaft")).toHaveCount(1);
  await app.press("Examples", "8-puzzle: ordered search, f = d + W", "Search graph", "Step forward");
  await expect(app.cards).toHaveCount(4);
});

test("reopen regenerates the descendants, whereas redirect propagates the new cost", async ({ app }) => {
  const readClosed = async () => (await app.rows("CLOSED")).map((row) => row.split(" | ")[1][0]).join("");
  await app.open("example=redirect-descendants&step=5");
  await expect(app.sentence).toContainText("pointer changes from S to B");
  await app.expectRows("OPEN", ["G | D | 10 | 0 | 10", "E | C | 5 | 9 | 14"]);
  await app.press("Go to the last step");
  expect(await readClosed()).toBe("SACDBG");
  await app.press("Examples", "Reopening: descendants are regenerated");
  await app.seek(5);
  await expect(app.sentence).toContainText("is reopened");
  await app.press("Go to the last step");
  expect(await readClosed()).toBe("SACDBACDG");
  await expect(app.narration).toContainText("cost 10");
});

test("a manual search accepts choices in the table, the map and the tree, and can undo one", async ({ app }) => {
  await app.open("example=five-cities&aside=tables");
  await app.choose("Algorithm", "manual");
  await expect(app.narration).toContainText("Choose the next node");
  await app.button("A", app.table("OPEN")).click();
  await app.vertex("C").click();
  await app.press("Undo");
  await app.vertex("B").click();
  await app.press("Tree");
  await app.card("E").click();
  await expect(app.narration).toContainText(/cost 9: A → B → E.*not guaranteed to find an optimal solution/);
  expect((await app.downloadScenario()).strategy).toMatchObject({ kind: "manual", picks: ["A", "B", "E"] });
});

test("predict mode explains an incorrect prediction, and keeps the score", async ({ app }) => {
  await app.open("example=five-cities&step=1&aside=tables");
  await app.press("Predict");
  await app.button("B", app.table("OPEN")).click();
  await expect(app.narration).toContainText("B has g = 4, but C has g = 3, and the lowest goes first");
  await app.vertex("C").click();
  await app.vertex("B").click();
  await expect(app.narration).toContainText(/Correct\..*1 of 2 correct on the first try/);
  await expect(app.slider).toHaveValue("3");
  await app.press("Step table");
  expect(await app.rows("Step table")).toHaveLength(4);
});

test("presentation mode has larger type, fills the screen and obeys a clicker", async ({ app, page }) => {
  await app.open("example=five-cities&aside=tables");
  const height = async () => (await app.table("OPEN").getByRole("row").last().boundingBox()).height;
  const before = await height();
  await app.press("Present");
  await expect.poll(height).toBeGreaterThan(before * 1.2);
  await expect.poll(() => page.evaluate(() => Boolean(document.fullscreenElement))).toBe(true);
  await app.pressKeys("PageDown", "PageDown", "PageDown", "PageUp");
  await app.expectStep(2, 5);
  await app.vertex("D").click();
  await expect(app.inspector.getByRole("heading")).toHaveText("D");
  await app.press("Exit presentation");
  await expect.poll(height).toBe(before);
});

test("the theme follows the system until one is chosen", async ({ app, page }) => {
  const countRedPixels = () =>
    app.root.locator(".sl").evaluate((root) => Number(getComputedStyle(root).backgroundColor.match(/\d+/)[0]));
  await app.open();
  await expect.poll(countRedPixels).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(countRedPixels).toBeLessThan(60);
  await app.press("Settings and shortcuts", "Light");
  await expect.poll(countRedPixels).toBeGreaterThan(200);
});

test("the theory highlights the relevant node, and names the violated assumption", async ({ app }) => {
  await app.open("example=romania&step=3");
  await app.press("Theory");
  await app.root.getByRole("button", { name: /some node on OPEN lies on an optimal path/ }).click();
  await expect(app.map.locator(".sl-marked")).toContainText("Pitesti");
  await app.press("Examples", "An inadmissible h: A* is not optimal", "Go to the last step");
  const statement = app.root.getByRole("listitem").filter({ hasText: "Its solution is optimal" });
  await expect(statement).toContainText(/Fails.*costs 7.*overestimates at A/);
});

test("in presentation mode the algorithm can still be changed", async ({ app }) => {
  await app.open("example=romania");
  await app.press("Present");
  await expect(app.setup).toBeHidden();
  await app.press("Setup");
  await app.choose("Algorithm", "greedy");
  await app.press("Collapse Setup", "Go to the last step");
  await expect(app.narration).toContainText("cost 450");
  await expect(app.root.locator(".sl-algorithm-caption")).toContainText("Greedy");
});

// The graph editor, by mouse and keys. Five cities: A–C 3, A–B 4, C–D 2, B–D 4, D–E 3, B–E 5, from A to E.
import { getCenter } from "./app.js";
import { expect, test } from "./fixtures.js";
import { ODD_NAME } from "./scenarios.js";

/** Points at a vertex, and returns the centre of the edge handle that appears. */
async function revealEdgeHandle(app, name) {
  await app.vertex(name).hover();
  return getCenter(app.vertex(name).locator("..").locator(".sl-edge-handle"));
}

async function measureGap(app, from, to) {
  const a = await getCenter(app.vertex(from));
  const b = await getCenter(app.vertex(to));
  return Math.round(Math.hypot(a.x - b.x, a.y - b.y));
}

/** Clicks an edge at a point that its cost label does not cover. */
async function clickEdge(app, from, to) {
  const a = await getCenter(app.vertex(from));
  const b = await getCenter(app.vertex(to));
  await app.page.mouse.click(a.x + (b.x - a.x) * 0.3, a.y + (b.y - a.y) * 0.3);
}

async function expectSolution(app, text) {
  await app.press("Go to the last step");
  await expect(app.narration).toContainText(text);
}

test.beforeEach(({ app }) => app.open("example=five-cities"));

test("a graph drawn from scratch by mouse is played to the end", async ({ app, page }) => {
  await app.press("New graph");
  for (const [name, x, y] of [
    ["S", 400, 400],
    ["北京", 620, 260],
    ["G", 860, 400],
  ]) {
    await page.mouse.dblclick(x, y);
    await app.enter(name);
    const at = await getCenter(app.vertex(name));
    expect(Math.hypot(at.x - x, at.y - y), "the node is at the clicked position").toBeLessThan(2);
  }
  for (const [from, to, cost] of [
    ["S", "北京", "0.1"],
    ["S", "G", "10"],
    ["北京", "G", "0.2"],
  ]) {
    await app.drag(await revealEdgeHandle(app, from), await getCenter(app.vertex(to)));
    await app.enter(cost);
  }
  await app.choose("Start", "S");
  await app.choose("Goal", "G");
  await app.press("Step forward");
  await app.expectRows("OPEN", ["北京 | S | 0.1", "G | S | 10"]);
  await app.playToEnd();
  await app.expectRows("CLOSED", ["1 | S | – | 0", "2 | 北京 | S | 0.1", "3 | G | 北京 | 0.3"]);
  await app.expectRows("OPEN", []);
  await expect(app.narration).toContainText("Solution, cost 0.3: S → 北京 → G");
});

test("a name, a cost and an h are edited in place", async ({ app }) => {
  await app.choose("Algorithm", "astar");
  await app.choose("Heuristic", "table");
  await app.map.getByText("C", { exact: true }).dblclick();
  await app.enter(ODD_NAME);
  await app.map.getByText("2", { exact: true }).click();
  await app.enter("1");
  await app.map.getByRole("button", { name: /^B\b/ }).getByText("h 0").dblclick();
  await app.enter("5");
  await app.press("Step forward");
  await app.expectRows("OPEN", [`${ODD_NAME} | A | 3 | 0 | 3`, "B | A | 4 | 5 | 9"]);
  await expect(app.vertex(ODD_NAME)).toBeVisible();
  await expectSolution(app, `cost 7: A → ${ODD_NAME} → D → E`);
  await app.press("Tree");
  await expect(app.tree.getByText(ODD_NAME, { exact: true })).toBeVisible();
});

test("a negative cost and a duplicate name are rejected at the field", async ({ app }) => {
  const before = await app.downloadScenario();
  await app.map.getByText("2", { exact: true }).click();
  await app.enter("-2");
  await expect(app.alert).toContainText("-2 is negative");
  await app.pressKeys("Escape");
  await app.vertex("C").dblclick();
  await app.enter("D");
  await expect(app.alert).toContainText("A node named “D” already exists");
  await app.pressKeys("Escape");
  expect(await app.downloadScenario()).toEqual(before);
});

test("a rejected cost closes on blur, and does not reappear on another example", async ({ app, page }) => {
  const enterNegativeCost = async () => {
    await app.map.getByText("2", { exact: true }).click();
    await app.enter("-2");
    await expect(app.alert).toContainText("-2 is negative");
  };
  await enterNegativeCost();
  await app.press("Step forward");
  await expect(app.field("Cost")).toHaveCount(0);
  await expect(app.edge("Edge between C and D, cost 2")).toBeAttached();
  await enterNegativeCost();
  await page.evaluate(() => (location.hash = "example=romania"));
  await expect(app.vertex("Arad")).toBeVisible();
  await expect(app.field("Cost")).toHaveCount(0);
});

test("connecting two connected vertices selects their edge, and a button adds a parallel one", async ({ app }) => {
  const edges = app.edge("Edge between A and C, cost 3");
  await app.drag(await revealEdgeHandle(app, "C"), await getCenter(app.vertex("A")));
  await expect(app.alert).toContainText("A and C are already connected");
  await expect(edges).toHaveClass(/sl-selected/);
  await expect(app.button("Undo")).toBeDisabled();
  await app.press("Add parallel edge");
  await expect(edges).toHaveCount(2);
  await expect(edges.last()).toHaveClass(/sl-selected/);
});

test("the edge handle appears on hover and on focus", async ({ app }) => {
  const handles = app.map.locator(".sl-edge-handle:visible");
  await expect(handles).toHaveCount(0);
  await app.vertex("A").hover();
  await expect(handles).toHaveCount(1);
  await app.vertex("B").locator("..").focus();
  await expect(handles).toHaveCount(2);
});

test("a dashed line shows the straight-line distance, until it is hidden", async ({ app }) => {
  const lines = app.map.locator(".sl-heuristic-lines");
  await app.open("example=romania");
  await app.choose("Heuristic", "straight_line");
  await app.press("Step forward");
  await expect(lines).toBeVisible();
  await app.press("View options");
  await app.root.getByRole("checkbox", { name: "Show the lines that h measures" }).uncheck();
  await expect(lines).toHaveCount(0);
});

test("one drag of a vertex is one undo", async ({ app }) => {
  const before = await getCenter(app.vertex("D"));
  const to = { x: before.x + 60, y: before.y - 80 };
  const measureDistance = async (from) =>
    getCenter(app.vertex("D")).then(({ x, y }) => Math.hypot(x - from.x, y - from.y));
  await app.drag(before, to);
  await expect.poll(() => measureDistance(to)).toBeLessThan(2);
  await app.press("Undo");
  await expect.poll(() => measureDistance(before)).toBeLessThan(2);
  await expect(app.button("Undo")).toBeDisabled();
  await app.press("Redo");
  await expect.poll(() => measureDistance(to)).toBeLessThan(2);
});

test("an edge is made directed, reversed and deleted", async ({ app }) => {
  await clickEdge(app, "C", "D");
  await app.press("Directed");
  await expect(app.edge("Directed edge from C to D, cost 2")).toBeAttached();
  await expectSolution(app, "cost 8");
  await app.press("Reverse");
  await expectSolution(app, "cost 9: A → B → E");
  await app.press("Delete");
  await expect(app.map.getByRole("button", { name: /edge/i })).toHaveCount(5);
});

test("vertices become starts and goals, and are deleted with their edges", async ({ app }) => {
  await app.vertex("D").click();
  await app.button("Goal", app.inspector).click();
  await expectSolution(app, "cost 5: A → C → D");
  await app.vertex("C").click();
  await app.button("Start", app.inspector).click();
  await app.expectRows("OPEN", ["A | – | 0", "C | – | 0"]);
  await app.press("Delete");
  await expect(app.map.getByRole("button", { name: /edge/i })).toHaveCount(4);
  await app.vertex("A").click();
  await app.pressKeys("Delete");
  await expect(app.narration).toContainText("has no start node");
  await app.pressKeys("Control+z");
  await expectSolution(app, "cost 8: A → B → D");
});

test("the inspector leaves the selected vertex in view", async ({ app }) => {
  await app.press("Examples", "Romania: A*");
  await app.vertex("Giurgiu").click();
  await expect(app.inspector).toBeVisible();
  await app.vertex("Giurgiu").click({ trial: true });
});

test("the map pans, zooms, fits and is laid out", async ({ app, page }) => {
  const home = await getCenter(app.vertex("C"));
  const apart = await measureGap(app, "C", "D");
  const { x, y } = await app.map.boundingBox();
  await app.drag({ x: x + 10, y: y + 10 }, { x: x + 50, y: y + 40 });
  await expect.poll(async () => Math.round((await getCenter(app.vertex("C"))).x - home.x)).toBe(40);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => measureGap(app, "C", "D")).toBeGreaterThan(apart);
  await app.press("Zoom out", "Zoom out");
  await expect.poll(() => measureGap(app, "C", "D")).toBeLessThan(apart);
  await app.press("Fit to screen");
  await expect.poll(() => getCenter(app.vertex("C"))).toEqual(home);
  await expect(app.button("Undo")).toBeDisabled();
  await app.drag(home, await getCenter(app.vertex("D")));
  await app.press("Auto-layout");
  await expect.poll(() => measureGap(app, "C", "D")).toBeGreaterThan(80);
  for (const name of "ABCDE") await expect(app.vertex(name)).toBeInViewport();
});

test("the text and the drawing stay synchronized", async ({ app }) => {
  await app.press("Edit as text");
  await app.map.getByText("2", { exact: true }).click();
  await app.enter("7");
  await expect(app.graphText).toHaveValue(/^C D 7$/m);
  await app.graphText.clear();
  await app.graphText.pressSequentially("S A 1\nA -> 上海 2\nS 上海 9\nstart: S\ngoal: 上海");
  await expect(app.edge("Directed edge from A to 上海, cost 2")).toBeAttached();
  await expectSolution(app, "cost 3: S → A → 上海");
  await app.press("Undo");
  await expect(app.graphText).toHaveValue(/^C D 7$/m);
});

test("an error in the text is reported with its line, and the drawing is kept", async ({ app }) => {
  await app.press("Edit as text");
  for (const [text, cause] of [
    ["A B 1\nB C -4", /Line 2: -4 is negative/],
    ["A B 1\nstart: A\ngoal: Z", /Line 3: “Z”/],
  ]) {
    await app.graphText.fill(text);
    await expect(app.setup.getByRole("status")).toContainText(cause);
    await expect(app.graphText).toHaveValue(text);
    await expect(app.map.getByRole("button")).toHaveCount(11);
  }
});

test("given h values are disabled for another goal, and restored", async ({ app }) => {
  await app.press("Examples", "Romania: A*");
  await app.choose("Goal", "Craiova");
  await expect(app.setup).toContainText("are for the goal Bucharest, so h = 0 is used instead");
  await app.expectRows("OPEN", ["Arad | – | 0 | 0 | 0"]);
  await app.choose("Goal", "Bucharest");
  await app.expectRows("OPEN", ["Arad | – | 0 | 366 | 366"]);
  await app.choose("Goal", "Craiova");
  await app.press("Use them for this goal");
  await app.expectRows("OPEN", ["Arad | – | 0 | 366 | 366"]);
  await expect(app.setup).toContainText("h overestimates");
});

test("a graph is created and played by keyboard alone", async ({ app, page }) => {
  const tabTo = async (target) => {
    for (
      let presses = 0;
      presses < 90 && !(await target.evaluate((one) => one === document.activeElement));
      presses++
    ) {
      await app.pressKeys("Tab");
    }
    await expect(target).toBeFocused();
  };
  const activate = async (target) => tabTo(target).then(() => app.pressKeys("Enter"));
  await activate(app.button("New graph"));
  for (const name of ["P", "Q"]) {
    await activate(app.button("Node"));
    await app.enter(name);
  }
  await activate(app.map.getByRole("button", { name: /^P\b/ }));
  await tabTo(app.select("New edge to"));
  await page.keyboard.type("Q");
  await activate(app.button("Add edge"));
  await expect(app.edge("Edge between P and Q, cost 1")).toBeAttached();
  await tabTo(app.select("Start"));
  await page.keyboard.type("P");
  await tabTo(app.select("Goal"));
  await page.keyboard.type("Q");
  await app.pressKeys("PageDown", "PageDown");
  await app.expectRows("CLOSED", ["1 | P | – | 0", "2 | Q | P | 1"]);
});

test("keys navigate the graph, and edit, move and delete the focused item", async ({ app }) => {
  const a = app.map.getByRole("button", { name: /^A\b/ });
  const edge = app.edge("Edge between A and C, cost 3");
  await app.button("Maximize the picture").focus();
  await app.pressKeys("Tab");
  await expect(a).toBeFocused();
  const before = await getCenter(app.vertex("A"));
  await app.pressKeys("Shift+ArrowDown");
  await expect.poll(async () => (await getCenter(app.vertex("A"))).y).toBeGreaterThan(before.y);
  await app.pressKeys("ArrowUp");
  await expect(edge).toBeFocused();
  await app.pressKeys("F2");
  await app.enter("6");
  await expect(app.edge("Edge between A and C, cost 6"), "the focus returns to what was edited").toBeFocused();
  await app.pressKeys("Delete");
  await expectSolution(app, "cost 9: A → B → E");
});

test("arrow keys choose any vertex for a new edge", async ({ app }) => {
  await app.vertex("A").click();
  await app.select("New edge to").focus();
  await app.pressKeys(...Array(5).fill("ArrowDown"), "Tab", "Enter");
  await expect(app.edge("Edge between A and E, cost 1")).toBeAttached();
  await expect(app.map.getByRole("button", { name: /edge/i }), "no edge is added for a skipped option").toHaveCount(7);
});

// Python problems and heuristics in the examples, the views, Compare and the Heuristics tab. Python starts once.
import { loadLocale } from "./app.js";
import { expectAccessible } from "./checks.js";
import { expect, test, useSharedContext } from "./fixtures.js";
import { findLegibilityDefects } from "./legibility.js";
import { loadExample, PYTHON_EXAMPLE_NAMES, ScreenNavigator } from "./legibility_screens.js";

const PYTHON_TIMEOUT = { timeout: 60_000 };
const OPTIMAL_COSTS = {
  hanoi: 7,
  "wolf-goat-cabbage": 7,
  pancakes: 5,
  "vacuum-world": 3,
  "three-jugs": 7,
  "eight-puzzle-python": 5,
  gaschnig: 12,
};
const text = loadLocale("en");

/** Returns the example `name` with `replacement` in place of `original` in its problem's source. */
function editExample(name, original, replacement) {
  const scenario = loadExample(name);
  const source = scenario.problem.source.join("\n");
  expect(source).toContain(original);
  return { ...scenario, problem: { kind: "python", source: source.replace(original, replacement) } };
}

test.describe.serial("with one Python runtime", () => {
  const openApp = useSharedContext();
  let app, navigator;
  const run = (scenario) => app.page.evaluate((scenario) => window.searchlab.run(scenario), scenario);
  const check = (scenario) => app.page.evaluate((scenario) => window.searchlab.check(scenario), scenario);

  test.beforeAll(async () => {
    app = await openApp();
    navigator = new ScreenNavigator(app.page, { width: 1366, height: 768 });
    await app.open("example=romania");
  });

  test("the gallery shows each example's true start and goal without loading Python", async () => {
    await app.press("Examples");
    const thumbnails = {};
    for (const name of PYTHON_EXAMPLE_NAMES) {
      const lines = app.button(text[`example.${name}`]).locator(".sl-state-text");
      await expect(lines.first()).toBeAttached();
      thumbnails[name] = (await lines.allTextContents()).join("\n").replaceAll("\u00a0", " ");
    }
    await app.pressKeys("Escape");
    expect(app.page.frames()).toHaveLength(1);
    for (const name of PYTHON_EXAMPLE_NAMES) {
      const { path, cost } = await run(loadExample(name));
      expect(cost, name).toBe(OPTIMAL_COSTS[name]);
      expect(`${path[0]}\n${path.at(-1)}`.replaceAll("/", "\n")).toBe(thumbnails[name]);
    }
  });

  test("Hanoi with n discs takes 2ⁿ − 1 moves", async () => {
    for (const discCount of [1, 2, 4, 6]) {
      const { cost } = await run(editExample("hanoi", "DISC_COUNT = 3", `DISC_COUNT = ${discCount}`));
      expect(cost).toBe(2 ** discCount - 1);
    }
  });

  test("the 8-puzzle in Python expands the states of the built-in one", async () => {
    for (const [kind, pythonHeuristic, heuristic] of [["bfs"], ["astar", "problem", "misplaced"], ["iddfs"]]) {
      const python = await run({ ...loadExample("eight-puzzle-python"), strategy: { kind, heuristic: pythonHeuristic } });
      const builtin = await run({ ...loadExample("lecture-ordered"), strategy: { kind, heuristic } });
      expect(python.expanded.map((name) => name.replaceAll("\n", "/"))).toEqual(builtin.expanded);
    }
  });

  test("the answers in the notes are right", async () => {
    const hungryWolf = editExample("wolf-goat-cabbage", '{"G", "C"}]', '{"G", "C"}, {"W", "C"}]');
    expect(await run(hungryWolf)).toMatchObject({ outcome: "exhausted", counts: { generated: 0 } });
    const litres = { ...editExample("three-jugs", "cost = 1", "cost = litres"), strategy: { kind: "ucs" } };
    expect((await run(litres)).cost).toBe(22);
    expect((await check(editExample("vacuum-world", "ROOM_COUNT = 2", "ROOM_COUNT = 3"))).states).toBe(24);
    for (const [name, states] of Object.entries({ hanoi: 27, "wolf-goat-cabbage": 10, pancakes: 120 })) {
      expect(await check(loadExample(name))).toMatchObject({ admissible: true, consistent: true, states });
    }
  });

  test("Gaschnig's heuristic is admissible on all 181,440 boards", async () => {
    await navigator.navigate("example=gaschnig&tab=heuristics");
    await expect(app.root.locator(".sl-verdict")).toContainText("181,440", PYTHON_TIMEOUT);
    await expect(app.root.locator(".sl-verdict .sl-good")).toHaveCount(2);
    await expect(app.root.locator(".sl-relation")).toContainText("Neither");
    expect(await check(loadExample("gaschnig"))).toMatchObject({ admissible: true, complete: true, states: 181_440 });
  });

  test("every example is legible in a view of its own", async () => {
    const views = ["tree", "space", "solution", "space", "graph", "table", "tree"];
    for (const [index, example] of Object.keys(OPTIMAL_COSTS).entries()) {
      expect(await navigator.showExample({ example, view: views[index], lang: index % 2 ? "zh" : "en" })).toBe(true);
      await expect(app.slider).not.toHaveAttribute("max", "0");
      await navigator.waitUntilIdle();
      expect.soft(await app.page.evaluate(findLegibilityDefects), example).toEqual([]);
    }
    await expectAccessible(app.page, "a Python heuristic");
  });

  test("a heuristic that fails at one vertex runs in Compare, and shows its line on the Heuristics tab", async () => {
    const python = 'def heuristic(state, problem):\n    return 1 // (state != "Neamt")\n';
    await app.load({ ...loadExample("romania"), strategy: { kind: "astar", heuristic: { python } } });
    await app.press("Compare");
    await expect(app.root.locator(".sl-run-column .sl-canvas")).toHaveCount(2);
    await app.press("Heuristics");
    await expect(app.root.locator(".sl-verdict")).toContainText("line 2: ZeroDivisionError");
  });

  test("Hanoi converts to a graph with its actions", async () => {
    await navigator.navigate("example=hanoi&lang=en");
    await app.press("Convert to graph");
    await expect(app.select("Problem")).toHaveValue("graph");
    const { problem } = await app.downloadScenario();
    expect(problem.nodes).toHaveLength(27);
    expect(problem.edges[0]).toEqual({ from: "A:321/B:/C:", to: "A:32/B:1/C:", cost: 1, action: "A→B" });
  });
});

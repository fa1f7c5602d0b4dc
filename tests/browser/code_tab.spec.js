// The Code tab: writing, running, saving and sharing a search, a heuristic, a problem and a trace.
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { PHONE, expect, test, useSharedContext } from "./fixtures.js";

/** Starting Python takes seconds, and more on a busy machine. */
const PYTHON_TIMEOUT = { timeout: 120_000 };

/** A* that tests for the goal when it generates a node, and so returns at line 11. */
const EARLY_GOAL_TEST = `import heapq

def search(problem):
    start = problem.initial_state()
    frontier = [(problem.heuristic(start), 0, [start])]
    best_g = {start: 0}
    while frontier:
        f, g, path = heapq.heappop(frontier)
        for action, state, cost in problem.successors(path[-1]):
            if problem.is_goal(state):
                return path + [state]
            if g + cost < best_g.get(state, float("inf")):
                best_g[state] = g + cost
                f = g + cost + problem.heuristic(state)
                heapq.heappush(frontier, (f, g + cost, path + [state]))
`;

const COURSE_SEARCH = `import util

def depthFirstSearch(problem):
    util.raiseNotDefined()

def breadthFirstSearch(problem):
    print("searching from", problem.getStartState())
    return util.find_path(problem)
`;

const FAULTY_HELPER = `def find_path(problem):
    return {}["missing"]
`;

const ROMANIA_TRACE = "Arad\nSibiu\nFagaras\nRimnicu\nPitesti\n";

/** Returns the locators of the Code tab of `app`. */
function locateCodeTab({ root }) {
  return {
    editor: root.locator(".cm-content"),
    lines: root.locator(".cm-line"),
    currentLine: root.locator(".sl-current-line"),
    trace: root.locator(".sl-code-trace"),
    diagnosis: root.locator(".sl-code-diagnosis"),
    consoleBody: root.locator(".sl-code-console-body"),
    summary: root.locator(".sl-code-console-summary"),
    runButton: root.locator(".sl-code-toolbar .sl-primary"),
    paneTab: (name) => root.locator(".sl-code-toolbar").getByRole("button", { name, exact: true }),
  };
}

async function openCodeTab(app, address) {
  await app.page.goto(`${app.site}index.html#${address}`);
  await expect(locateCodeTab(app).runButton).toBeVisible();
  return locateCodeTab(app);
}

async function pasteOverCode(app, text) {
  await locateCodeTab(app).editor.focus();
  await app.pressKeys("ControlOrMeta+a");
  await app.page.keyboard.insertText(text);
}

/** Drops a file for each `[name, text]` of `files` on `target`. */
async function dropFiles(target, files) {
  const dataTransfer = await target.page().evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await target.dispatchEvent("drop", { dataTransfer });
}

const countDrafts = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => /draft\./.test(key)).length);

test.describe.serial("with Python", () => {
  const openApp = useSharedContext();
  let app, tab;

  test("a search with an early goal test shows its first difference, its line and its failed tests", async () => {
    app = await openApp();
    await app.open("example=romania");
    await app.press("Code");
    tab = locateCodeTab(app);
    await expect(tab.editor).toContainText("def search(problem)");
    await pasteOverCode(app, EARLY_GOAL_TEST);
    const measureControls = () => Promise.all([tab.runButton, app.slider].map((part) => part.boundingBox()));
    const [runButtonBefore, sliderBefore] = await measureControls();
    await app.pressKeys("ControlOrMeta+Enter");
    await expect(tab.runButton).toHaveText("Stop");

    await expect(tab.diagnosis).toContainText("First difference: after step 4", PYTHON_TIMEOUT);
    await expect(tab.diagnosis).toContainText("Your search returns at line 11. A* expands Pitesti next");
    await expect(tab.diagnosis).toContainText("Likely mistake: you test for the goal when a node is generated");
    await app.expectStep(4, 4);
    await expect(tab.currentLine).toHaveText("return path + [state]");
    await expect(tab.summary).toHaveText(/^Tests: \d+ of \d+ pass$/, PYTHON_TIMEOUT);
    await expect(tab.consoleBody).toContainText("Romania: cost 450, expected 418");
    await expect(tab.runButton).toHaveText("Run", PYTHON_TIMEOUT);
    const [runButtonAfter, sliderAfter] = await measureControls();
    expect([runButtonAfter, sliderAfter.y]).toEqual([runButtonBefore, sliderBefore.y]);
    await expectAccessible(app.page, "a diagnosis");

    await app.press("Step back");
    await expect(tab.currentLine).toContainText("problem.successors(path[-1])");
    await app.press("First difference: after step 4");
    await app.expectStep(4, 4);
  });

  test("a failed test plays on its own problem, and Back returns", async () => {
    await tab.consoleBody.getByRole("button", { name: /Goal first reached by a costly edge/ }).click();
    await expect(tab.diagnosis).toContainText("First difference: after step 1");
    await expect(app.root.locator(".sl-pictures")).not.toContainText("Arad");
    await app.press("Step back", "Play");
    await app.expectStep(1, 1);
    await app.press("Back to my problem");
    await expect(app.root.locator(".sl-pictures")).toContainText("Arad");
    await app.expectStep(4, 4);
  });

  test("typing marks the result as outdated without moving playback, and is undone in one step", async () => {
    await tab.lines.nth(1).click();
    await app.page.keyboard.type("# a + b = c - d");
    await app.pressKeys("Home", "ArrowLeft", "End");
    await expect(tab.diagnosis).toContainText("Edited since this run");
    await expect(tab.currentLine).toHaveCount(0);
    await app.expectStep(4, 4);
    await app.pressKeys("ControlOrMeta+z");
    await expect(tab.lines.nth(1)).toHaveText("");
    await expect(tab.diagnosis).not.toContainText("Edited since this run");
    await expect(tab.currentLine).toHaveText("return path + [state]");
  });

  test("dropped course files run, and a traceback frame opens its file at its line", async () => {
    await dropFiles(tab.editor, [
      ["util.py", FAULTY_HELPER],
      ["search.py", COURSE_SEARCH],
    ]);
    await expect(app.select("Function to call")).toHaveValue("breadthFirstSearch");
    await expect(app.select("Reference")).toHaveValue("bfs");
    await app.press("Run");
    await expect(tab.diagnosis).toContainText("KeyError: 'missing'", PYTHON_TIMEOUT);
    await expect(tab.consoleBody).toContainText("searching from Arad");
    await app.press("util.py, line 2, in find_path");
    await expect(app.root.locator(".sl-error-line")).toContainText('return {}["missing"]');
    await expect(tab.editor).toBeFocused();
    await expectAccessible(app.page, "a traceback");
  });

  test("an overestimating heuristic gets a counterexample", async () => {
    await tab.paneTab("Heuristic").click();
    await pasteOverCode(app, 'def heuristic(state, problem):\n    return 500 if state == "Pitesti" else 0\n');
    await app.press("Run");
    await expect(tab.diagnosis).toContainText(/\d+ nodes expanded/, PYTHON_TIMEOUT);
    await expect(app.select("Algorithm")).toHaveValue("astar");
    await expect(tab.consoleBody).toContainText(/Not admissible.*Pitesti.*500.*101/, PYTHON_TIMEOUT);
    await expectAccessible(app.page, "a heuristic's properties");
  });

  test("an example problem runs, and converts to a graph", async () => {
    await tab.paneTab("Problem").click();
    await app.press("Towers of Hanoi");
    await expect(tab.editor).toContainText("def successors");
    await expect(tab.diagnosis).toContainText(/\d+ nodes expanded/, PYTHON_TIMEOUT);
    await tab.paneTab("Search").click();
    await expect(tab.editor).toContainText("def breadthFirstSearch");
    await tab.paneTab("Problem").click();
    await app.press("Convert to graph");
    await expect(app.map).toBeVisible(PYTHON_TIMEOUT);
  });
});

test("text that was never run survives a reload and a link, as one draft", async ({ app, page, context }) => {
  const tab = await openCodeTab(app, "example=romania&tab=code&pane=heuristic");
  await pasteOverCode(app, "");
  await app.pressKeys("Delete");
  await page.keyboard.type("# first\n# second");
  await page.reload();
  await expect(tab.lines).toHaveText(["# first", "# second"]);
  expect(await countDrafts(page)).toBe(1);

  await app.press("Editor commands", "Reset to starter code");
  await expect(tab.editor).toContainText("def heuristic(state, problem)");
  await app.press("Undo", "Share");
  const link = await app.field("Link").inputValue();
  const reader = await context.newPage();
  await reader.goto(`${app.site}index.html#${link.split("#")[1]}`);
  await expect(reader.locator(".cm-line")).toHaveText(["# first", "# second"]);
});

test("a trace is checked without a download, and its errors name their line", async ({ app, page }) => {
  const paths = [];
  page.on("request", (request) => request.url().startsWith("http") && paths.push(new URL(request.url()).pathname));
  const tab = await openCodeTab(app, "example=romania&tab=code&pane=trace");
  await expect(tab.trace).toHaveAttribute("placeholder", /Arad\nSibiu/);
  await dropFiles(tab.trace, [["output.txt", ROMANIA_TRACE]]);
  await expect(tab.trace).toHaveValue(ROMANIA_TRACE);
  await tab.trace.press("ControlOrMeta+Enter");
  await expect(tab.diagnosis).toContainText("First difference: step 3");
  await app.expectStep(3, 5);

  await tab.trace.fill("Arad\nAtlantis\n");
  await app.press("Run", "Go to line 2");
  expect(await tab.trace.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd))).toBe("Atlantis");
  await app.press("Use this example", "Run");
  await expect(tab.diagnosis).toContainText("Your search matches A*");
  expect(paths.filter((path) => !/(index\.html|searchlab\.(js|css)|icon\.svg)$/.test(path))).toEqual([]);
});

test("an embed without permissions shows read-only code", async ({ app }) => {
  const tab = await openCodeTab(app, "example=romania&tab=code&embed=1&allow=none");
  await tab.editor.click();
  await app.page.keyboard.type("xyz");
  await expect(tab.editor).not.toContainText("xyz");
  await expect(tab.runButton).toBeDisabled();
  await expect(app.select("Reference")).toBeDisabled();
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 740 }, colorScheme: "dark" });

  for (const lang of ["en", "zh"]) {
    test(`every pane and the result fit the screen in ${lang}`, async ({ app, page }) => {
      const tab = await openCodeTab(app, `example=romania&tab=code&lang=${lang}`);
      await expect(tab.editor).toBeVisible();
      for (const paneTab of await app.root.locator(".sl-code-toolbar .sl-tabs button").all()) {
        await paneTab.tap();
        const overflowing = await page.evaluate(findOverflowingElements);
        // Long lines of code scroll inside the editor.
        expect(overflowing.filter((html) => !html.includes("cm-scroller"))).toEqual([]);
      }
      await tab.trace.fill(ROMANIA_TRACE);
      await expectAccessible(page, "the editor");
      await tab.runButton.tap();
      for (const part of [tab.diagnosis, app.slider, app.map]) await expect(part).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(findOverflowingElements)).toEqual([]);
      await expectAccessible(page, "the result");
    });
  }
});

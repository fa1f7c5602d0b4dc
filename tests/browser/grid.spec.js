// The grid view: contours, live editing, the generator, the move order and homework.
import { readFileSync } from "node:fs";
import { getCenter } from "./app.js";
import { expect, test } from "./fixtures.js";
import { findLegibilityDefects } from "./legibility.js";

const END = 1e9;
const GENERATED_MAZES = JSON.parse(readFileSync(new URL("../cases/generated-mazes.json", import.meta.url), "utf8"));
const PROBLEM = { kind: "maze", rows: [".....", ".....", "....."], start: [0, 0], goal: [4, 0] };

/** Returns a function from a cell of `PROBLEM` to its centre on the screen. */
async function locateCells(app) {
  const [start, goal] = await Promise.all((await app.root.locator(".sl-grid-endpoint circle").all()).map(getCenter));
  const cellSize = (goal.x - start.x) / 4;
  return (x, y) => ({ x: start.x + x * cellSize, y: start.y + y * cellSize });
}

async function openFinishedRun(app) {
  await app.open("example=maze");
  await app.load({ version: 1, problem: PROBLEM, strategy: { kind: "ucs" } });
  await app.seek(END);
}

/** Returns the walls as path data, and the position and text of each cost, in units of cells. */
function readTerrain(app) {
  return app.root.locator(".sl-canvas .sl-grid-layers").evaluate((layers) => {
    const cellSize = layers.querySelector(".sl-grid-areas").transform.baseVal[0].matrix.a;
    const getIndex = (text, axis) => Math.floor(text.getAttribute(axis) / cellSize);
    return {
      walls: layers.querySelector(".sl-grid-wall").getAttribute("d"),
      costs: [...layers.querySelectorAll(".sl-grid-cost")].map(
        (text) => `${getIndex(text, "x")},${getIndex(text, "y")}:${text.textContent}`,
      ),
    };
  });
}

test("the contours follow the key, keep their range, and hide it in Predict", async ({ app }) => {
  await app.open("example=maze&step=20");
  const legend = app.root.getByRole("list", { name: "Grid legend" }).getByRole("listitem");
  await expect(legend).toHaveText([/^f = 16\s*26$/, "OPEN", "cost 3", "cost 5", "to parent"]);
  await app.seek(END);
  await expect(legend.first()).toHaveText(/^f = 16\s*26$/);
  await app.press("View options");
  await app.choose("Cost contours", "g");
  await expect(legend.first()).toHaveText(/^g = 0\s*26$/);
  await app.root.getByRole("checkbox", { name: "Show values in the cells" }).click();
  await expect(app.root.locator(".sl-grid-value")).toHaveCount(0);
  await app.pressKeys("Escape");
  await app.press("Predict");
  await expect(legend.first()).toHaveText(/^g = 0\s*≥ 32$/);
});

test("the grid is legible at each size", async ({ app, page }) => {
  await app.open(`example=maze&step=${END}`);
  for (const [width, height] of [
    [1366, 768],
    [1024, 768],
    [390, 844],
    [360, 740],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(findLegibilityDefects), `${width}×${height}`).toEqual([]);
  }
});

test("the result follows the goal during a drag, which is one undo step", async ({ app, page }) => {
  await openFinishedRun(app);
  const getCellCenter = await locateCells(app);
  const moveToCell = (x, y) => page.mouse.move(getCellCenter(x, y).x, getCellCenter(x, y).y, { steps: 3 });
  await moveToCell(4, 0);
  await page.mouse.down();
  for (const [x, y] of [
    [4, 2],
    [1, 2],
    [3, 2],
  ]) {
    await moveToCell(x, y);
    await expect(app.narration).toContainText(`Solution, cost ${x + y}:`);
  }
  await page.mouse.up();
  await app.press("Undo");
  await expect(app.field("Goal")).toHaveValue("(4,0)");
});

test("the first click on a coloured cell after another control paints it", async ({ app, page }) => {
  await openFinishedRun(app);
  const controls = [app.select("Brush"), app.field("Width"), app.button("Play")];
  for (const [y, control] of controls.entries()) {
    await control.focus();
    const center = (await locateCells(app))(2, y);
    await page.mouse.click(center.x, center.y, { delay: 100 });
    await expect(app.narration).toContainText(["cost 6", "cost 8", "No solution"][y]);
  }
});

test("a press is one tap even if its element is replaced before the release", async ({ app, page }) => {
  await openFinishedRun(app);
  const center = (await locateCells(app))(2, 0);
  const drawing = app.root.locator(".sl-grid-view .sl-canvas > svg");
  await drawing.evaluate((svg) =>
    svg.insertAdjacentHTML("beforeend", '<rect id="cover" width="100%" height="100%" />'),
  );
  await page.mouse.move(center.x, center.y);
  await page.mouse.down();
  await page.locator("#cover").evaluate((cover) => cover.remove());
  await page.mouse.up();
  await expect(app.narration).toContainText("cost 6");
});

test("a seed generates the same maze as in the native build", async ({ app }) => {
  await app.open("example=maze");
  for (const [kind, rows] of Object.entries(GENERATED_MAZES)) {
    if (!(await app.field("Seed").isVisible())) await app.disclose("Generate a maze");
    await app.fill("Seed", "7");
    await app.choose("Type", kind);
    const generatedTerrain = await readTerrain(app);
    const [start, goal] = await Promise.all(["Start", "Goal"].map((name) => app.field(name).inputValue()));
    await app.load({ version: 1, problem: { kind: "maze", rows, start, goal }, strategy: { kind: "ucs" } });
    expect(await readTerrain(app), kind).toEqual(generatedTerrain);
  }
});

test("the move order decides which optimal path is found", async ({ app }) => {
  await app.open("example=maze");
  await app.load({ version: 1, problem: { ...PROBLEM, goal: [1, 1] }, strategy: { kind: "bfs" } });
  await app.seek(END);
  await expect(app.narration).toContainText("(0,0) → (1,0) → (1,1)");
  await app.press("Try down earlier");
  await expect(app.setup).toContainText("Move order: left, up, down, right");
  await expect(app.narration).toContainText("(0,0) → (0,1) → (1,1)");
});

test("a homework question states the move order, and a clicked cell joins the answer", async ({ app, page }) => {
  const question = { ask: "order", problem: { ...PROBLEM, move_order: "DRUL" }, strategy: { kind: "bfs" } };
  const header = { searchlab: "assignment", version: 2, generator: 1, id: "grid", title: "Grid" };
  const buffer = Buffer.from(JSON.stringify({ ...header, questions: [question] }));
  await app.open("example=maze");
  await app.root
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "grid.json", mimeType: "application/json", buffer });
  await app.field("Student ID").fill("1");
  await app.fill("Name", "Ada");
  await expect(app.root.locator(".sl-hw-rules")).toContainText("down, right, up, left");
  for (const [x, y] of [
    [0, 0],
    [0, 1],
  ]) {
    const center = (await locateCells(app))(x, y);
    await page.mouse.click(center.x, center.y);
  }
  await expect(app.root.locator(".sl-hw-names")).toHaveValue(/\(0,0\).*\(0,1\)/);
  await expect(app.root.locator(".sl-grid-value")).toHaveText(["2"]);
});

// A user's own f and h, the weight, and the verdict on h.
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./fixtures.js";

const findRegion = (app, name) => app.root.getByRole("region", { name, exact: true });
const findSelectedStrategy = (app) => app.select("Algorithm").locator("option:checked");

test("a formula applies as it is typed, an error is highlighted, and the typing is one undo", async ({ app, page }) => {
  await app.open();
  await app.choose("Heuristic", "formula");
  const field = app.field("Formula for h");
  await field.selectText();
  await page.keyboard.type("P + 3S");
  await expect(findSelectedStrategy(app)).toHaveText(/^Algorithm A/);
  const rows = await app.rows("OPEN");
  await page.keyboard.type(" * Q");
  await expect(app.alert).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(app.alert.locator("b")).toHaveText("Q");
  await expect(app.alert).toContainText("Unknown variable “Q”");
  expect(await app.rows("OPEN")).toEqual(rows);
  await app.press("Undo");
  await expect(field).toHaveValue("W");
  await expect(findSelectedStrategy(app)).toHaveText(/^A\*/);
});

test("a preset pops the same nodes as its blind search algorithm", async ({ app }) => {
  await app.open("example=romania");
  const readClosed = async () => {
    await app.seek(100);
    await expect(app.narration).toContainText("cost 450");
    return (await app.rows("CLOSED")).map((row) => row.split(" | ")[1]);
  };
  await app.choose("Algorithm", "bfs");
  const blind = await readClosed();
  await app.choose("Algorithm", "ordered");
  await app.press("Breadth-first");
  await expect(app.field("Formula for f")).toHaveValue("d");
  expect(await readClosed()).toEqual(blind);
});

test("the result follows the weight, and a drag is one undo", async ({ app }) => {
  await app.open("example=romania&step=100");
  await app.showOptions();
  const slider = app.root.getByRole("slider", { name: "Weight on h" });
  const { x, y, width, height } = await slider.boundingBox();
  await app.drag({ x: x + width * 0.25, y: y + height / 2 }, { x: x + width, y: y + height / 2 });
  await expect(app.narration).toContainText("cost 450");
  await app.pressKeys("ArrowLeft");
  await expect(findSelectedStrategy(app)).toHaveText("Weighted A*: g + 4.9h");
  await app.press("Undo", "Undo");
  await expect(slider).toHaveValue("1");
});

test("one click loads a counterexample as the start", async ({ app }) => {
  await app.open("example=lecture-bfs-centre");
  await app.press("Heuristics");
  await app.choose("Heuristic to test", "nilsson");
  const verdict = findRegion(app, "Is h admissible and consistent?");
  await expect(verdict).toContainText("Not admissible: at 1_3 824 765, h = 10 but h* = 1.");
  await expect(verdict).toContainText("all 181,440 states");
  await app.button("Use as start state", verdict).first().click();
  await app.expectTiles("Start", "1_3824765");
});

test("an edited h changes the verdict, whose counterexamples are marked on the map", async ({ app, page }) => {
  await app.open("example=romania");
  await app.press("Heuristics");
  const verdict = findRegion(app, "Is h admissible and consistent?");
  await expect(verdict).toContainText("Admissible: h(n) ≤ h*(n) for every node n.");
  await app.fill("h(Pitesti)", "150");
  await expect(verdict).toContainText("at Pitesti, h = 150 but h* = 101.");
  await app.button("Highlight", verdict).first().click();
  await expect(app.map.locator(".sl-marked .sl-vertex-name")).toHaveText("Pitesti");
  await app.button("Highlight", verdict).last().click();
  await expect(app.map.locator(".sl-selected")).toHaveAccessibleName(/Pitesti.*cost 101/);

  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
    .analyze();
  expect(violations).toEqual([]);
  await page.setViewportSize({ width: 360, height: 740 });
  const listOverflowing = (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
  await expect
    .poll(() => page.locator("html, .sl-frame, .sl-tab-page, .sl-sheet, .sl-scroll").evaluateAll(listOverflowing))
    .toEqual([]);
});

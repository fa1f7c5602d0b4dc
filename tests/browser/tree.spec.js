// The tree view: what fits, the camera and the view options.
import { expect, test } from "./fixtures.js";
import { findLegibilityDefects } from "./legibility.js";
import { toggleViewOption } from "./view_options.js";

const PICTURE_DEFECT = /sl-(caption|terms|tiles|badge|operator|outcome)|node \d|edge \d/;

for (const [width, height] of [
  [1366, 768],
  [1024, 768],
  [390, 844],
  [360, 844],
]) {
  test(`the course's tree is whole, with boards and f values, at every step at ${width}×${height}`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await app.open("example=lecture-ordered");
    for (const nodeCount of [4, 7, 9, 11, 12, 14, 14]) {
      await app.press("Step forward");
      await expect(app.cards).toHaveCount(nodeCount);
      await expect(app.cards.locator(".sl-caption")).toHaveCount(nodeCount);
      await expect(app.tree).toHaveAttribute("data-fit", "whole");
    }
    const defects = await page.evaluate(findLegibilityDefects);
    expect(defects.filter((defect) => PICTURE_DEFECT.test(defect))).toEqual([]);
  });
}

test("the current card marks its misplaced tiles, and pointing at a card marks it", async ({ app }) => {
  await app.open("example=lecture-ordered&step=6");
  await expect(app.tree.locator(".sl-misplaced-tile text")).toHaveText(["8"]);
  await app.cards.nth(1).locator(".sl-tiles").hover();
  await expect(app.cards.nth(1).locator(".sl-halo")).toBeVisible();
  await expect(app.cards.nth(1).locator("title")).toHaveText(/f = 1\+5 = 6\s+Edge from parent: left/);
});

test("edge costs are hidden and shown from the view options", async ({ app }) => {
  await app.open("example=five-cities&view=tree&step=1");
  const labels = app.tree.locator(".sl-operator");
  await expect(labels).toHaveCount(2);
  await toggleViewOption(app, "Show actions and edge costs");
  await expect(labels).toHaveCount(0);
  await toggleViewOption(app, "Show actions and edge costs");
  await expect(labels).toHaveCount(2);
});

test("a finished run is fitted, unless the user has moved the camera", async ({ app, page }) => {
  const minimap = app.root.locator(".sl-minimap");
  await app.open("example=lecture-bfs&step=25");
  await expect(minimap).toBeVisible();
  const canvas = await app.tree.boundingBox();
  expect((await minimap.boundingBox()).y).toBeGreaterThanOrEqual(canvas.y + canvas.height);
  await app.press("Step forward");
  await expect(app.tree).toHaveAttribute("data-fit", "whole");
  await expect(app.tree.locator("[data-node]")).toHaveCount(47);
  await expect(minimap).toBeHidden();

  await app.press("Step back");
  await page.mouse.move(canvas.x + 20, canvas.y + 20);
  await page.mouse.down();
  await page.mouse.move(canvas.x + 120, canvas.y + 20, { steps: 3 });
  await page.mouse.up();
  await app.press("Step forward");
  await app.expectStep(26, 26);
  await expect(minimap).toBeVisible();
  await app.press("Fit to screen");
  await expect(app.tree).toHaveAttribute("data-fit", "whole");
});

test("zooming in on a fitted tree of dots restores its cards", async ({ app }) => {
  await app.open("example=lecture-bfs&step=26");
  await expect(app.tree.locator(".sl-node-dot")).toHaveCount(41);
  await app.press("Zoom in");
  await expect(app.tree.locator(".sl-node-dot")).toHaveCount(0);
  await expect(app.tree.locator(".sl-card.sl-solution")).toBeInViewport();
  await app.press("Zoom out");
  await expect(app.tree).toHaveAttribute("data-fit", "whole");
});

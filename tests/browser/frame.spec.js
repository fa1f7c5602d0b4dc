// The first visit, the side panels, and the layouts for small screens.
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";

const MAX_FIRST_VISIT_CONTROLS = 32;

test("a first visit shows the start, the goal, one button and few controls", async ({ app, page }) => {
  await app.open();
  await expect(app.root.getByRole("img", { name: "283 164 7_5" })).toBeVisible();
  await expect(app.root.getByRole("img", { name: "123 8_4 765" })).toBeVisible();
  await expect(app.root.getByText("Start: 4 tiles are misplaced")).toBeVisible();
  const controls = app.root.locator(":is(button, select, input, textarea, summary, a):visible:not(.sl-board *)");
  expect(await controls.count()).toBeLessThanOrEqual(MAX_FIRST_VISIT_CONTROLS);
  await expectAccessible(page, "the first visit");

  const playBounds = await app.button("Play").boundingBox();
  await app.press("Watch A* search");
  await expect(app.tree).toBeVisible();
  expect(await app.button("Pause").boundingBox()).toEqual(playBounds);
  await app.expectStep(7, 7);
});

test("a visitor with saved work gets no first-visit screen", async ({ app, page }) => {
  await app.open();
  await app.press("Shuffle");
  await page.goto("about:blank");
  await app.open();
  await expect(app.tree).toBeVisible();
  await expect(app.button("Watch A* search")).toHaveCount(0);
});

test("collapsing the side panels gives their width to the picture", async ({ app }) => {
  await app.open("example=lecture-ordered&step=3");
  const getPictureWidth = async () => (await app.tree.boundingBox()).width;
  const initialWidth = await getPictureWidth();
  await app.press("Collapse Setup", "Collapse tables and pseudocode");
  expect(await getPictureWidth()).toBeGreaterThan(1280);
  await expect(app.root.locator(".sl-goal").getByRole("img", { name: "123 8_4 765" })).toBeVisible();
  await app.press("Setup", "Tables and pseudocode");
  expect(await getPictureWidth()).toBe(initialWidth);
});

test("the keyboard focus follows a panel that is collapsed and opened", async ({ app }) => {
  await app.open("example=romania");
  await app.button("Collapse Setup").press("Enter");
  await expect(app.button("Setup")).toBeFocused();
  await app.pressKeys("Enter");
  await expect(app.button("Collapse Setup")).toBeFocused();
});

test("each pane fills the screen, still steps, and is restored by Escape", async ({ app, page }) => {
  await app.open("example=romania&aside=flowchart");
  const panes = [
    ["Maximize the picture", app.map],
    ["Maximize this panel", app.root.locator("svg.sl-flowchart")],
    ["Maximize Setup", app.setup],
  ];
  for (const [index, [label, content]] of panes.entries()) {
    await app.press(label, "Step forward");
    await app.expectStep(index + 1, 6);
    expect((await content.boundingBox()).width, label).toBeGreaterThan(1200);
    await expect(app.button("Examples")).toBeHidden();
    await expectAccessible(page, label);
    await app.pressKeys("Escape");
    await expect(app.button("Examples")).toBeVisible();
  }
});

test("a view that the problem cannot show is not offered", async ({ app }) => {
  await app.open("example=lecture-ordered");
  await expect(app.button("Tree")).toBeVisible();
  await expect(app.button("State space")).toHaveCount(0);
  await app.open("example=jugs");
  await expect(app.button("State space")).toBeVisible();
});

test("the tables show whole rows at any height", async ({ app, page }) => {
  await app.open("example=lecture-bfs&step=20&aside=tables");
  const listRemainders = () =>
    app.root.locator(".sl-list .sl-scroll").evaluateAll((tables) => tables.map((table) => table.clientHeight % 24));
  for (const height of [768, 701, 655]) {
    await page.setViewportSize({ width: 1366, height });
    await expect.poll(listRemainders).toEqual([0, 0]);
  }
});

for (const [width, height] of [
  [1024, 768],
  [390, 844],
  [640, 420],
]) {
  test(`a node can be deleted at ${width}×${height}, and selecting it moves nothing`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.open("example=five-cities&step=2");
    const bounds = await app.map.boundingBox();
    await app.vertex("B").click();
    await expect(app.inspector).toBeInViewport({ ratio: 1 });
    expect(await app.map.boundingBox()).toEqual(bounds);
    await app.inspector.getByRole("button", { name: /^Delete/ }).click();
    await expect(app.vertex("B")).toHaveCount(0);
  });
}

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 740 } });

  test("the picture, the goal, the sentence and Play stay on screen beside every panel", async ({ app, page }) => {
    await app.open("example=lecture-ordered&step=3");
    const switcher = app.root.locator(".sl-panels");
    const goal = app.root.getByRole("img", { name: "123 8_4 765" }).first().or(app.board("Goal"));
    for (const panel of ["Setup", "Tables", "Pseudocode", "Pseudocode"]) {
      await app.button(panel, switcher).tap();
      for (const part of [app.tree, app.sentence, app.button("Play"), goal]) await expect(part).toBeInViewport();
      expect(await page.evaluate(findOverflowingElements), panel).toEqual([]);
    }
    await expect(app.root.locator(".sl-details")).toBeHidden();
  });
});

test("“Enter board…” focuses the start board's field", async ({ app }) => {
  await app.open();
  await app.press("Enter board…");
  await expect(app.setup.getByRole("textbox").first()).toBeFocused();
});

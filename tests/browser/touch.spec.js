// Editing and zooming by touch, on a phone.
import { getCenter } from "./app.js";
import { expect, PHONE, test } from "./fixtures.js";

test.use(PHONE);

const spread = ({ x, y }) =>
  [-1, 1].map((side) => [
    { x: x + 30 * side, y },
    { x: x + 60 * side, y },
  ]);

test("tiles slide by a tap and swap by a drag", async ({ app }) => {
  await app.open("example=lecture-ordered");
  await app.button("Setup").tap();
  await app.tile("Start", 6).tap();
  await app.expectTiles("Start", "2831_4765");
  await app.board("Start").scrollIntoViewIfNeeded();
  await app.swipe([await getCenter(app.tile("Start", 2)), await getCenter(app.tile("Start", 5))]);
  await app.expectTiles("Start", "5831_4762");
});

test("a vertex is added, joined, moved and made the goal", async ({ app }) => {
  await app.open("example=five-cities");
  await app.button("Setup").tap();
  await app.button("Node").tap();
  await app.enter("F");
  await app.button("Setup").tap();
  await app.vertex("E").tap();
  const handle = app.vertex("E").locator("..").locator(".sl-edge-handle");
  await app.swipe([await getCenter(handle), await getCenter(app.vertex("F"))]);
  await app.enter("2");
  await expect(app.edge("Edge between E and F, cost 2")).toBeAttached();
  const from = await getCenter(app.vertex("F"));
  await app.swipe([from, { x: from.x, y: from.y - 40 }]);
  await expect.poll(async () => from.y - (await getCenter(app.vertex("F"))).y).toBeCloseTo(40, -1);
  await app.vertex("A").tap();
  await expect(app.field("Name", app.inspector)).toHaveValue("A");
  await app.button("Close").tap();
  await app.button("Setup").tap();
  await app.choose("Goal", "F");
  await app.seek(99);
  await expect(app.narration).toContainText("cost 10: A → C → D → E → F");
});

test("a pinch zooms the map, and edits nothing", async ({ app, page }) => {
  await app.open("example=five-cities");
  const measureDistance = async () => (await app.vertex("D").boundingBox()).x - (await app.vertex("C").boundingBox()).x;
  const before = await measureDistance();
  const saved = await app.downloadScenario();
  await app.swipe(...spread(await getCenter(app.map)));
  await expect.poll(async () => (await measureDistance()) / before).toBeCloseTo(2, 0);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
  expect(await app.downloadScenario()).toEqual(saved);
});

test("the step table opens at the current step", async ({ app }) => {
  await app.open("example=china&step=10");
  await app.press("Step table");
  await expect(app.table("Step table").getByRole("rowheader", { name: "10" })).toBeInViewport();
});

test("a pinch zooms the tree", async ({ app }) => {
  await app.open("example=lecture-ordered");
  const width = async () => (await app.cards.first().boundingBox()).width;
  const before = await width();
  await app.swipe(...spread(await getCenter(app.cards.first())));
  await expect.poll(width).toBeGreaterThan(before * 1.3);
});

test("Romania is whole on a phone, with the f of every node on OPEN", async ({ app }) => {
  await app.open("example=romania&step=5");
  await expect(app.map).toHaveAttribute("data-fit", "whole");
  const keys = app.map.locator(".sl-open .sl-vertex-key");
  await expect(keys).toHaveText([/450→418$/, "f 526", "f 671", "f 447", "f 449"]);
  for (const key of await keys.all()) await expect(key).toBeInViewport({ ratio: 1 });
});

test("a map too large for the phone follows the current vertex, until it is fitted to the screen", async ({ app }) => {
  const nodes = Array.from({ length: 48 }, (_, index) => ({
    name: `Junction ${index}`,
    x: 100 * (index % 8),
    y: 100 * Math.floor(index / 8),
  }));
  const edges = nodes.slice(8).map(({ name }, index) => ({ from: nodes[index].name, to: name, cost: 1 }));
  const problem = { kind: "graph", nodes, edges, starts: ["Junction 0"], goals: ["Junction 40"] };
  await app.open("example=romania");
  await app.load({ version: 1, problem, strategy: { kind: "ucs" } });
  await expect(app.vertex("Junction 0")).toBeInViewport();
  await expect(app.map).not.toHaveAttribute("data-fit");
  await app.seek(6);
  await expect(app.vertex("Junction 40")).toBeInViewport({ ratio: 1 });
  await expect(app.vertex("Junction 7")).not.toBeInViewport();
  await app.button("Fit to screen").tap();
  for (const id of [0, 7, 47]) await expect(app.map.locator(`[data-node="${id}"]`)).toBeInViewport();
});

// The problems of the course beyond the puzzle and the graph.
import { getCenter } from "./app.js";
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";

const RESULTS = {
  family: "A → B2 → E1",
  salesman: "cost 34",
  monkey: "goto(b), pushbox(c), climbbox, grasp",
  missionaries: "11 moves",
  jugs: "6 moves",
  queens: "8 moves",
  algebra: "5 moves",
  "top-row": "This solution is optimal",
  maze: "This solution is optimal",
};

const END = 1e9;

test("each example is solved, replayed and drawn in every view", async ({ app }) => {
  for (const [example, result] of Object.entries(RESULTS)) {
    await app.open(`example=${example}&step=${END}`);
    await expect(app.narration).toContainText(result);
    for (const view of await app.root.getByRole("group", { name: "View" }).getByRole("button").all()) {
      await view.click();
      await expect(app.root.locator(".sl-pictures :is(svg, table)").first()).toBeVisible();
    }
    await app.pressKeys("End");
    await expect(app.sentence).toContainText("The goal is reached");
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("each editor fits, and is accessible", async ({ app, page }) => {
    for (const example of Object.keys(RESULTS)) {
      await app.open(`example=${example}&lang=zh`);
      await app.root.locator(".sl-panels button").last().click();
      expect(await page.evaluate(findOverflowingElements), example).toEqual([]);
      await expectAccessible(page, example);
    }
  });
});

test("the numbers of a problem are edited, and a bad one is explained", async ({ app }) => {
  await app.open("example=missionaries");
  await app.fill("Boat capacity", "0");
  await expect(app.alert).toContainText("from 1 to 20");
  await app.fill("Boat capacity", "３");
  await app.seek(END);
  await expect(app.narration).toContainText("Solved in 5 moves");

  await app.choose("Problem", "queens");
  await app.fill("Queens (board size)", "6");
  await app.root.getByRole("checkbox", { name: "Find all solutions" }).first().check();
  await app.seek(END);
  await expect(app.narration).toContainText("4 solutions");

  await app.choose("Problem", "algebra");
  await app.fill("as", "A/C + B/D");
  await expect(app.setup).toContainText("The expressions are not equal");

  await app.choose("Problem", "family");
  await app.field("Name, age: children in order").fill("A 47: B\nB 57");
  await app.seek(END);
  await expect(app.narration).toContainText("A → B.");

  await app.choose("Problem", "conditional_puzzle");
  await app.press("Pattern");
  await app.tile("Goal", 2).click();
  await app.expectTiles("Goal", "1?3??????");
});

test("the search moves over the whole state space, and a prediction can be made on it", async ({ app }) => {
  await app.open("example=monkey&step=1");
  await app.press("State space");
  const states = app.root.locator(".sl-space .sl-card");
  await expect(states).toHaveCount(13);
  await expect(states.and(app.root.locator(".sl-open"))).toHaveText([/\(b,0,b,0\)/, /\(c,0,b,0\)/]);
  await app.press("Predict");
  await states.filter({ hasText: "(b,0,b,0)" }).click();
  await expect(states.and(app.root.locator(".sl-current"))).toContainText("(b,0,b,0)");
  await app.open("example=top-row&view=space");
  await expect(app.root.locator(".sl-pictures")).toContainText("Too many states");
});

test("a maze is painted by mouse and keyboard, and its start and goal are dragged", async ({ app }) => {
  await app.open();
  await app.load({
    version: 1,
    problem: { kind: "maze", rows: [".....", ".....", "....."], start: [0, 0], goal: [4, 0] },
    strategy: { kind: "ucs" },
  });
  await app.seek(END);
  const [start, goal] = await Promise.all((await app.root.locator(".sl-grid-endpoint circle").all()).map(getCenter));
  const getCellCenter = (x, y) => ({
    x: start.x + (x * (goal.x - start.x)) / 4,
    y: start.y + (y * (goal.x - start.x)) / 4,
  });
  await app.drag(getCellCenter(2, 0), getCellCenter(2, 1));
  await expect(app.narration).toContainText("cost 8");
  await app.drag(getCellCenter(4, 0), getCellCenter(4, 2));
  await expect(app.narration).toContainText("cost 6");

  await app.choose("Brush", "9");
  await app.select("Brush").press("Shift+Tab");
  await app.pressKeys("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter");
  await expect(app.narration).toContainText("cost 14");
  await app.press("Undo", "Undo");
  await app.seek(END);
  await expect(app.narration).toContainText("cost 8");
});

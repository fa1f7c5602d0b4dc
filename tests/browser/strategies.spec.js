// The strategies with a stack, a pruned OPEN or two frontiers.
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";
import { puzzle } from "./scenarios.js";

const findHeadline = (app) => app.root.locator(".sl-headline");

test("IDA* shows its stack, its bound and its iterations", async ({ app, page }) => {
  await app.open("example=romania");
  await app.choose("Algorithm", "ida_star");
  await app.disclose("Textbook and options");
  await expect(app.select("Successor order")).toBeVisible();
  await expect(app.select("Goal test")).toHaveCount(0);
  await app.press("Tree");
  await app.seek(8);
  await expect(findHeadline(app)).toHaveText("Iteration 2: f ≤ 393; lowest pruned f: 415");
  await app.expectRows("Stack", [
    "Arad | 1 | 0 | 366 | 366",
    "Sibiu | 2 | 140 | 253 | 393",
    "Fagaras | 0 | 239 | 176 | 415",
  ]);
  await app.expectRows("Iterations", ["1 | 4 | 366", "2 | 4 | 393"]);
  await expect(app.cards).toHaveCount(4);
  await expect(app.card("Fagaras")).toContainText("pruned");
  await expectAccessible(page, "IDA*");
});

test("a search that exceeds the recording limit reports all its counts, and its solution replays", async ({ app }) => {
  await app.open("example=ida-star-15");
  await app.press("Go to the last step");
  await expect(app.narration).toContainText(/Solved in 40 moves.*the first 1,000,000 are recorded/, {
    timeout: 30_000,
  });
  await expect(app.root.getByRole("region", { name: "Node counts" })).toContainText("2,268,408");
  await app.press("Replay", "Go to the last step");
  await expect(app.sentence).toContainText("The goal is reached.");
});

test("a long search reports its current bound, and can be stopped", async ({ app, page }) => {
  await app.open();
  const problem = {
    kind: "puzzle",
    start: "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1",
    goal: "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
  };
  await page.evaluate((scenario) => void window.searchlab.load(scenario), {
    version: 1,
    problem,
    strategy: { kind: "ida_star", heuristic: "manhattan" },
  });
  await expect(app.narration).toContainText(/Iteration \d+, f ≤ \d+: [\d,]+ generated/);
  await app.press("Stop");
  await expect(app.button("Continue")).toBeVisible();
});

test("an untried node is picked in predict mode", async ({ app }) => {
  await app.open("example=backtracking&step=2&aside=tables");
  await expect(app.cards).toHaveCount(2);
  await app.press("Predict");
  await expect(app.cards).toHaveCount(7);
  await app.button("(1,4)", app.table("Untried")).click();
  await expect(app.narration).toContainText("successors are tried in order");
  await app.button("(1,3)", app.table("Untried")).click();
  await app.expectStep(3, "?");
});

test("an unsupported combination of problem and algorithm is explained", async ({ app, page }) => {
  await app.open("example=queens");
  await app.choose("Algorithm", "bidirectional");
  await expect(app.sentence).toContainText("needs a list of goal states and reversible operators");
  const unsolvable = puzzle("2 1 3/8 0 4/7 6 5", { kind: "iddfs" });
  await expect(page.evaluate((scenario) => window.searchlab.run(scenario), unsolvable)).rejects.toThrow(
    /unsolvable by parity/,
  );
});

test("a beam's width is typed, and an invalid one is rejected", async ({ app }) => {
  await app.open("example=beam&step=2");
  await expect(app.tree.locator(".sl-outcome", { hasText: "pruned" })).toHaveCount(1);
  await app.fill("Beam width", "0");
  await expect(app.setup).toContainText("not a positive integer");
  await app.fill("Beam width", "1");
  await app.seek(2);
  await expect(app.tree.locator(".sl-outcome", { hasText: "pruned" })).toHaveCount(2);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("both frontiers are listed, with their meeting", async ({ app, page }) => {
    await app.open("example=bidirectional&step=99&aside=tables");
    await expect(findHeadline(app)).toHaveText("Best meeting point: Rimnicu, 220 + 198 = 418");
    await app.expectRows("OPEN, forward", [
      "Rimnicu | Sibiu | 220",
      "Lugoj | Timisoara | 229",
      "Fagaras | Sibiu | 239",
    ]);
    expect((await app.rows("OPEN, backward"))[0]).toBe("Rimnicu | Pitesti | 198");
    expect(await page.evaluate(findOverflowingElements)).toEqual([]);
    await expectAccessible(page, "bidirectional");
  });
});

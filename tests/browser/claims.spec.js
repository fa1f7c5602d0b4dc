// What the views claim about a run: its outcome, its edges, and nothing about a step that is to be predicted.
import { getCenter } from "./app.js";
import { expect, test } from "./fixtures.js";

test("Compare does not report branch and bound as solved at its limit", async ({ app }) => {
  test.slow();
  await app.open("tab=compare");
  const lane = app.root.getByRole("region", { name: "Run 2" });
  await lane.getByRole("combobox", { name: "Algorithm" }).selectOption("branch_and_bound");
  await expect(lane).toContainText("Limit reached; best so far: cost 2881", { timeout: 60_000 });
  await app.press("All algorithms");
  const cells = app
    .table("All algorithms")
    .getByRole("row", { name: /^Branch and bound/ })
    .getByRole("cell");
  await expect(cells).toHaveText([/^Limit reached/, "–", /\d/, /\d/, /\d/, "–", /\d/], { timeout: 60_000 });
});

/** Returns the number of edges in `canvas`, and the text of each card that an edge passes behind. */
function findCardsOverEdges(canvas) {
  const cards = [...canvas.querySelectorAll(".sl-card")];
  const boxes = cards.map((card) => card.querySelector(".sl-shape").getBoundingClientRect());
  const edges = [...canvas.querySelectorAll(".sl-shaft")];
  const coveringCards = new Set();
  for (const edge of edges) {
    for (let length = 0; length < edge.getTotalLength(); length += 2) {
      const { x, y } = edge.getPointAtLength(length).matrixTransform(edge.getScreenCTM());
      const index = boxes.findIndex(
        (box) => x > box.left + 3 && x < box.right - 3 && y > box.top + 3 && y < box.bottom - 3,
      );
      if (index >= 0) coveringCards.add(cards[index].textContent);
    }
  }
  return { edgeCount: edges.length, coveringCards: [...coveringCards] };
}

for (const example of ["five-cities", "romania", "china", "martelli", "redirect-descendants"]) {
  test(`the search graph draws no edge behind a card in ${example}`, async ({ app }) => {
    await app.open(`example=${example}&view=graph&step=99`);
    await expect(app.cards.first()).toBeVisible();
    const { edgeCount, coveringCards } = await app.tree.evaluate(findCardsOverEdges);
    expect(edgeCount).toBeGreaterThan(4);
    expect(coveringCards).toEqual([]);
  });
}

for (const mode of ["predict", "manual"]) {
  test(`a double click picks one node in ${mode} mode`, async ({ app, page }) => {
    const targets = [
      ["map", () => app.button("A", app.table("OPEN"))],
      ["map", () => app.vertex("A")],
      ["tree", () => app.card("A")],
    ];
    for (const [view, findTarget] of targets) {
      await page.goto("about:blank");
      await app.open(`example=five-cities&view=${view}&aside=tables`);
      await (mode === "predict" ? app.press("Predict") : app.choose("Algorithm", "manual"));
      const { x, y } = await getCenter(findTarget());
      await page.mouse.dblclick(x, y, { delay: 50 });
      await expect(app.slider).toHaveValue("1");
      await expect(app.inspector).toBeHidden();
      await app.button("C", app.table("OPEN")).click();
      await expect(app.slider).toHaveValue("2");
      if (mode === "predict") await expect(app.narration).toContainText("2 of 2 correct on the first try");
    }
  });
}

test("the step table, its export and the slider do not reveal the predicted step", async ({ app }) => {
  await app.open("example=romania&view=table&step=1");
  await expect.poll(async () => (await app.rows("Step table"))[1]).toContain("Sibiu(393) Timisoara(447) Zerind(449)");
  await app.press("Predict");
  await app.expectRows("Step table", [
    "0 | – | Arad(366) | ",
    "1 | Arad | Zerind(449) Sibiu(393) Timisoara(447) | Arad",
  ]);
  await app.expectStep(1, "?");
  const { bytes } = await app.download(app.button("CSV", app.root.getByRole("group", { name: "Save as" })));
  expect(bytes.toString().trimEnd().split("\n")).toHaveLength(3);
});

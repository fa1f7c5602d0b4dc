// The puzzle editor, by mouse and keys. It opens on 283 164 7_5, with the goal 123 8_4 765.
import { getCenter } from "./app.js";
import { expect, test } from "./fixtures.js";

const MORE = "Size, shuffle and move order";

test.beforeEach(({ app }) => app.open("example=lecture-ordered"));

test("a board edited by mouse is played to the end", async ({ app }) => {
  for (const tile of [6, 8, 2]) await app.tile("Start", tile).click();
  await app.expectTiles("Start", "_23184765");
  await expect(app.setup).toContainText("Solvable in 2 moves");
  await app.playToEnd();
  await app.expectRows("CLOSED", ["1 | _23 184 765 | – | 2", "2 | 123 _84 765 | 1 | 2", "3 | 123 8_4 765 | 2 | 2"]);
  await app.expectRows("OPEN", ["2_3 184 765 | 1 | 1 | 3 | 4", "123 784 _65 | 2 | 2 | 2 | 4"]);
  await expect(app.narration).toContainText("Solved in 2 moves");
});

test("tiles swap by two clicks or a drag, and each edit is undone and redone", async ({ app }) => {
  await app.tile("Start", 2).click();
  await expect(app.tile("Start", 2)).toHaveAttribute("aria-pressed", "true");
  await app.tile("Start", 3).click();
  await app.expectTiles("Start", "3821647_5");
  await app.drag(await getCenter(app.tile("Goal", 1)), await getCenter(app.tile("Goal", 5)));
  await app.expectTiles("Goal", "5238_4761");
  await app.drag(await getCenter(app.tile("Goal", 2)), { x: 700, y: 300 });
  await app.press("Undo");
  await app.expectTiles("Goal", "1238_4765");
  await app.pressKeys("Control+z");
  await app.expectTiles("Start", "2831647_5");
  await expect(app.button("Undo")).toBeDisabled();
  await app.pressKeys("Control+y");
  await app.press("Redo");
  await app.expectTiles("Start", "3821647_5");
  await app.expectTiles("Goal", "5238_4761");
});

test("keys slide, swap and type tiles, and do not step the search", async ({ app, page }) => {
  await app.tile("Start", 2).focus();
  await app.pressKeys("ArrowRight", "ArrowDown", "Enter");
  await app.expectTiles("Start", "2831_4765");
  await app.pressKeys("ArrowUp", "Shift+Enter", "ArrowLeft", "Space");
  await app.expectTiles("Start", "8231_4765");
  await page.keyboard.type("123084765");
  await app.expectTiles("Start", "123_84765");
  await app.pressKeys("ArrowRight");
  await app.expectStep(0, 2);
  await app.pressKeys("End");
  await expect(app.narration).toContainText("Solved in 1 move");
});

test("a board is parsed in every common notation", async ({ app }) => {
  await app.press("Enter board…");
  const forms = [
    "283164705",
    "2 8 3 / 1 6 4 / 7 _ 5",
    "2 8 3\n1 6 4\n7 0 5",
    "[[2,8,3],[1,6,4],[7,0,5]]",
    "２，８，３，１，６，４，７，０，５",
  ];
  for (const form of forms) {
    await app.field("Start, as text").fill("123804765");
    await expect(app.setup).toContainText("The start is already the goal");
    await app.field("Start, as text").fill(form);
    await app.expectTiles("Start", "2831647_5");
  }
});

test("a board typed key by key changes only that board", async ({ app }) => {
  await app.press("Enter board…");
  // Each begins with what would be a whole board of a smaller size.
  for (const [text, tiles] of [
    ["123084765", "123_84765"],
    ["1 2 3 / 4 5 _ / 7 6 8", "12345_768"],
  ]) {
    await app.field("Start, as text").clear();
    await app.field("Start, as text").pressSequentially(text);
    await app.expectTiles("Start", tiles);
    await app.expectTiles("Goal", "1238_4765");
  }
});

test("a typed board of another size is applied on leaving the field", async ({ app }) => {
  await app.press("Enter board…");
  await app.field("Start, as text").fill("1 2 3 / 4 _ 5");
  await app.pressKeys("Tab");
  await app.expectTiles("Start", "1234_5");
  await app.expectTiles("Goal", "12345_");
});

test("a repeated tile is named with its positions, and the board is kept", async ({ app }) => {
  await app.press("Enter board…");
  await app.field("Start, as text").fill("283164703");
  await expect(app.alert).toHaveText(
    "The board has tile 3 at both row 1, column 3 and row 3, column 3, and tile 5 is missing.",
  );
  await expect(app.field("Start, as text")).toHaveValue("283164703");
  await app.expectTiles("Start", "2831647_5");
});

test("every size from 2×2 to 5×5 gives a puzzle that is solved", async ({ app }) => {
  await app.disclose(MORE);
  for (const [rows, columns] of [
    [2, 2],
    [2, 5],
    [4, 3],
    [4, 4],
    [5, 5],
  ]) {
    await app.choose("Rows", String(rows));
    await app.choose("Columns", String(columns));
    await expect(app.board("Start").getByRole("button")).toHaveCount(rows * columns);
    await expect(app.board("Goal").getByRole("button")).toHaveCount(rows * columns);
    await app.press("Go to the last step");
    await expect(app.narration).toContainText("Solved in");
  }
});

test("a shuffle is at exactly the distance asked for", async ({ app }) => {
  await app.disclose(MORE);
  await app.choose("Heuristic", "manhattan");
  for (const distance of [3, 17]) {
    await app.fill("Shuffle distance (exact)", String(distance));
    await app.press("Shuffle");
    await expect(app.setup).toContainText(`Solvable in ${distance} moves`);
    await app.press("Go to the last step");
    await expect(app.narration).toContainText(`Solved in ${distance} moves`);
  }
  await app.fill("Shuffle distance (exact)", "40");
  await app.press("Shuffle");
  await expect(app.alert).toContainText("No state is more than 30 moves");
});

test("the order of moves is the order of successors", async ({ app }) => {
  await app.choose("Algorithm", "bfs");
  await app.disclose(MORE);
  await app.press("Try left last", "Step forward");
  await expect(app.setup).toContainText("up, right, down, left");
  await app.expectRows("OPEN", ["283 1_4 765 | 1 | 1", "283 164 75_ | 1 | 1", "283 164 _75 | 1 | 1"]);
});

test("an unsolvable pair is reported immediately, and one click fixes it", async ({ app }) => {
  await app.tile("Goal", 1).click();
  await app.tile("Goal", 3).click();
  await expect(app.setup.getByRole("status")).toContainText("Unsolvable");
  await app.setup.getByRole("button", { name: /^Swap \d and \d/ }).click();
  await expect(app.setup).toContainText(/Solvable in \d+ moves/);
  await app.expectTiles("Goal", "3218_4765");
});

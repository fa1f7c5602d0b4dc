// The import preview: candidate readings, several pastes and files, drafts, links and pictures.
import { fileURLToPath } from "node:url";
import { expectAccessible } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";

const WORKBOOK_PATH = fileURLToPath(new URL("../core/import/graph-and-h.xlsx", import.meta.url));
const BINARY_GRID = "0 0 0 1 0\n1 1 0 1 0\n0 0 0 0 0\n0 1 1 1 0";
const createFile = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function pasteText(app, page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
  return app.root.getByRole("dialog");
}

async function fillField(dialog, label, text) {
  await dialog.getByLabel(label, { exact: true }).fill(text);
  await dialog.getByLabel(label, { exact: true }).press("Enter");
}

test("an interpretation is selected by key, changed by click, and given a start and a goal", async ({ app, page }) => {
  await app.open("example=romania");
  const dialog = await pasteText(app, page, BINARY_GRID);
  const cards = dialog.getByRole("group", { name: "Possible interpretations" }).getByRole("button");
  await expect(cards.locator("svg")).toHaveCount(2);
  await expectAccessible(page, "the candidates");
  await app.pressKeys("Tab", "Enter");
  await expect(cards.first()).toHaveAttribute("aria-pressed", "true");
  await expect(cards.first()).toBeFocused();
  await cards.filter({ hasText: "0 is a wall" }).click();
  await expect(dialog.locator("dl")).toContainText(", 7 free");
  await cards.filter({ hasText: "1 is a wall" }).click();
  await fillField(dialog, "Start", "0,0");
  await fillField(dialog, "Goal", "4,0");
  await expect(dialog.locator(".sl-import-summary .sl-grid-endpoint")).toHaveText(["S", "G"]);
  await expectAccessible(page, "the selected reading");
  await app.button("Open", dialog).click();
  await app.seek(1e9);
  await expect(app.narration).toContainText("cost 8");
});

test("pastes accumulate, survive Escape and a reload, and select A*", async ({ app, page }) => {
  await app.open("example=romania");
  const dialog = await pasteText(app, page, "A B 3");
  await expect(dialog.locator("dl")).toContainText(/Algorithm\s*Uniform/);
  await pasteText(app, page, "B C 4");
  await expect(dialog.getByRole("textbox")).toHaveValue("A B 3\nB C 4");
  await pasteText(app, page, "A 6\nB 4\nC 0");
  await expect(dialog.locator("dl")).toContainText(/Algorithm\s*A\*/);
  await expectAccessible(page, "two texts");
  await app.pressKeys("Escape");
  await expect(dialog).toBeHidden();
  await page.reload();
  await app.press("File", "Import text…");
  await expect(dialog.getByRole("textbox")).toHaveValue("A B 3\nB C 4");
  await app.button("Text 2", dialog).click();
  await expect(dialog.getByRole("textbox")).toHaveValue("A 6\nB 4\nC 0");
});

test("each file has its own encoding, and choosing one keeps the start and the direction", async ({ app }) => {
  await app.open("example=romania");
  await app.root.locator("header input[type=file]").setInputFiles(createFile("edges.csv", "北京,天津,120\n"));
  const dialog = app.root.getByRole("dialog");
  await dialog.getByLabel("Start", { exact: true }).selectOption("北京");
  const directionSelect = dialog.locator("select", { hasText: "All directed" });
  await directionSelect.selectOption("one_way");
  const gbkTable = Buffer.from("b1b1bea92c39300accecbdf22c300a", "hex");
  await dialog.locator("input[type=file]").setInputFiles(createFile("h.csv", gbkTable));
  await dialog.getByLabel("Encoding").selectOption("gbk");
  await expect(dialog.locator("dl")).toContainText("(h.csv)");
  await expect(dialog.getByLabel("Start", { exact: true })).toHaveValue("北京");
  await expect(directionSelect).toHaveValue("one_way");
});

test("the sheets of a workbook combine", async ({ app }) => {
  await app.open("example=romania");
  await app.root.locator("header input[type=file]").setInputFiles(WORKBOOK_PATH);
  const dialog = app.root.getByRole("dialog");
  await dialog.getByLabel("Start", { exact: true }).selectOption("A");
  await app.button("Open", dialog).click();
  await app.seek(1e9);
  await expect(app.narration).toContainText("cost 901.125");
});

test("a pasted link opens, and Export says that a salesman is not kept", async ({ app, page }) => {
  await app.open("example=romania");
  await pasteText(app, page, "https://example.edu/searchlab/#example=salesman");
  await app.press("Export…");
  await expect(app.root.getByRole("dialog")).toContainText("will reopen as a plain graph");
  await expectAccessible(page, "the export dialog");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a board is drawn with an editable goal, and candidates fit the screen", async ({ app, page }) => {
    await app.open("example=romania");
    await app.press("Setup", "Import…");
    const dialog = app.root.getByRole("dialog");
    await dialog.locator("textarea").fill("2 8 3\n1 6 4\n7 x 5");
    await fillField(dialog, "Goal", "1 2 3 / 8 0 4 / 7 6 5");
    await expect(dialog.locator(".sl-tiles").last()).toHaveText("12384765");
    await dialog.locator("textarea").fill(BINARY_GRID);
    await expect(dialog.getByRole("group", { name: "Possible interpretations" })).toBeVisible();
    expect(await dialog.evaluate((element) => element.scrollWidth <= element.clientWidth)).toBe(true);
    await expectAccessible(page, "the candidates");
  });
});

// The textbook setting selects the vocabulary of the whole page.
import { expect, test } from "./fixtures.js";

const LIST_NAMES = /OPEN|CLOSED/;

test("every view and panel follows the textbook's vocabulary", async ({ app }) => {
  await app.open("example=romania&lang=en");
  await expect(app.sentence).toContainText("is on OPEN");
  await app.disclose("Textbook and options");
  for (const [textbook, name] of [
    ["aima4", "frontier"],
    ["cs188", "fringe"],
    ["mit6034", "agenda"],
  ]) {
    await app.choose("Textbook", textbook);
    await expect(app.sentence).toContainText(`is on the ${name}`);
    await expect(app.root).not.toContainText(LIST_NAMES);
  }
  await app.choose("Textbook", "aima3");
  await app.seek(4);
  for (const name of ["Tree", "Search graph", "Step table", "Flowchart", "Tables", "Theory", "Compare"]) {
    await app.root.getByText(name, { exact: true }).first().click();
    await expect(app.root, name).not.toContainText(LIST_NAMES);
  }
});

test("a homework question uses the vocabulary of its own textbook", async ({ app, page }) => {
  await page.goto(`${app.site}index.html#tab=homework&lang=en`);
  await expect(app.root.locator(".sl-hw-words")).toContainText("from OPEN");
  await app.press("Create assignment", "New assignment", "Add question", "Expansion order");
  await app.choose("Textbook", "cs188");
  await app.press("Preview");
  await expect(app.root.locator(".sl-hw-words")).toContainText("from the fringe");
});

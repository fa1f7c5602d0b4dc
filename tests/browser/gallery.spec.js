// The Examples dialog and its thumbnails.
import { loadLocale } from "./app.js";
import { expectAccessible } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";
import { findLegibilityDefects } from "./legibility.js";
import { BUILTIN_EXAMPLE_NAMES, EXAMPLE_NAMES } from "./legibility_screens.js";

const findCards = (app) => app.root.locator(".sl-gallery-card");
const findDrawings = (parent) => parent.locator(".sl-gallery-thumbnail > svg");

const listCardBounds = (app) =>
  findCards(app).evaluateAll((cards) =>
    cards.map((card) => [card.offsetLeft, card.offsetTop, card.offsetWidth, card.offsetHeight]),
  );

/** Scrolls through the dialog until every thumbnail is drawn, and calls `check` at every fourth card. */
async function drawAllThumbnails(app, check = async () => {}) {
  for (const [index, card] of (await findCards(app).all()).entries()) {
    await card.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
    await expect(findDrawings(card)).toBeVisible();
    if (index % 4 === 0) await check();
  }
  await expect(findDrawings(app.root)).toHaveCount(EXAMPLE_NAMES.length);
}

test("thumbnails are drawn on demand, move nothing, differ, and leave the document unchanged", async ({ app }) => {
  await app.open("example=five-cities&step=2");
  await app.press("Examples");
  const initialBounds = await listCardBounds(app);
  await expect(findDrawings(findCards(app).nth(5))).toBeVisible();
  // The Python examples come last, and their thumbnails need no search.
  await expect(findDrawings(findCards(app).nth(BUILTIN_EXAMPLE_NAMES.length - 1))).toHaveCount(0);

  await drawAllThumbnails(app);
  expect(await listCardBounds(app)).toEqual(initialBounds);
  const drawings = await findDrawings(app.root).evaluateAll((elements) => elements.map((svg) => svg.innerHTML));
  expect(new Set(drawings).size).toBe(EXAMPLE_NAMES.length);
  for (const drawing of drawings) expect(drawing).toMatch(/sl-(solution|current|on-path)/);

  await app.pressKeys("Escape");
  await app.expectStep(2, 5);
});

test("the keyboard starts at the current example, and opens the next with its note", async ({ app }) => {
  const text = loadLocale("en");
  await app.open("example=romania");
  await app.press("Examples");
  const currentCard = app.button(text["example.romania"]);
  await expect(currentCard).toBeFocused();
  await expect(currentCard).toBeInViewport({ ratio: 1 });
  await expect(currentCard).toHaveAttribute("aria-current", "true");
  await expect(app.button("Start lesson 1")).toBeInViewport();
  await app.pressKeys("Tab", "Enter");
  await expect(app.root.getByRole("region", { name: text["lessons.notes"] })).toContainText(text["example.maze"]);
});

for (const [device, lang, options] of [
  ["a laptop", "en", {}],
  ["a phone", "zh", { ...PHONE, viewport: { width: 360, height: 740 }, colorScheme: "dark" }],
]) {
  test.describe(`on ${device}`, () => {
    test.use(options);
    test(`the dialog is legible and accessible in ${lang}`, async ({ app, page }) => {
      await app.open(`example=graphsearch&lang=${lang}`);
      await app.press(loadLocale(lang)["header.examples"]);
      await drawAllThumbnails(app, async () => expect.soft(await page.evaluate(findLegibilityDefects)).toEqual([]));
      await expectAccessible(page, "the Examples dialog");
    });
  });
}

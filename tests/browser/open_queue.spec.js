// The OPEN strip and the "Why h" panel, by mouse and keys.
import { expectAccessible } from "./checks.js";
import { expect, test } from "./fixtures.js";

const getStrip = (app) => app.root.locator(".sl-open-queue");
const getEntries = (app) => getStrip(app).getByRole("option");
const getExplanation = (app) => app.root.locator(".sl-explanation");

function expectEntries(app, labels) {
  const readLabels = () => getEntries(app).evaluateAll((entries) => entries.map((entry) => entry.title));
  return expect.poll(readLabels).toEqual(labels);
}

/** Presses `key`, and returns the names of the animations that it starts in the strip, sorted. */
async function recordAnimations(app, key) {
  await getStrip(app).evaluate(async (strip) => {
    await Promise.allSettled(strip.getAnimations({ subtree: true }).map((animation) => animation.finished));
    strip.animationNames = [];
    strip.onanimationstart = (event) => strip.animationNames.push(event.animationName.split("-")[2]);
  });
  await app.pressKeys(key);
  return getStrip(app).evaluate(async (strip) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return strip.animationNames.sort();
  });
}

test("entries are in priority order, and a selected entry is explained", async ({ app, page }) => {
  await app.open("example=romania&step=1");
  await expect(getStrip(app)).toContainText("priority queue by f");
  await expectEntries(app, ["Sibiu, f = 393, next", "Timisoara, f = 447, new", "Zerind, f = 449, new"]);
  await expect(getExplanation(app).getByRole("heading")).toHaveText("Why h = 366");
  await getEntries(app).nth(1).hover();
  await expect(getEntries(app).nth(1).locator(".sl-halo")).toHaveCount(1);
  await getEntries(app).nth(2).click();
  await expect(getEntries(app).nth(2)).toHaveAttribute("aria-selected", "true");
  await expect(getExplanation(app).getByRole("heading")).toHaveText("Why h = 374");
  await expectAccessible(page, "the OPEN strip and the explanation");
});

test("entries leave, enter and slide in both directions, except with reduced motion", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await app.open("example=lecture-ordered&step=1");
  await expect(getEntries(app)).toHaveCount(3);
  expect(await recordAnimations(app, "ArrowRight")).toEqual(["insert", "insert", "insert", "remove", "slide", "slide"]);
  await expect(getStrip(app).locator(".sl-queue-entry")).toHaveCount(5);
  expect(await recordAnimations(app, "ArrowLeft")).toEqual(["insert", "remove", "remove", "remove", "slide", "slide"]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await recordAnimations(app, "ArrowRight")).toEqual([]);
});

test("a prediction is made with the keyboard, and the focus stays in the strip", async ({ app }) => {
  await app.open("example=romania&step=1&predict=1");
  await expect(getEntries(app)).toHaveCount(3);
  await expect(getStrip(app)).not.toContainText("next");
  const labels = await getEntries(app).evaluateAll((entries) => entries.map((entry) => entry.title));
  const index = labels.findIndex((label) => label.startsWith("Sibiu"));
  await getStrip(app).getByRole("listbox").focus();
  await app.pressKeys("End", ...Array(2 - index).fill("ArrowLeft"), "Enter");
  await expect(getExplanation(app).getByRole("heading")).toHaveText("Why h = 253");
  await expect(getStrip(app).getByRole("listbox")).toBeFocused();
});

test("on a phone, the entries that do not fit are counted and paged", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open("example=lecture-ordered&step=6");
  await expect(getEntries(app)).toHaveCount(3);
  await app.press("+5 more");
  await expect(getEntries(app).first()).toHaveAttribute("aria-posinset", "4");
  await app.press("+2 more", "Back to front");
  await expect(getEntries(app).first()).toHaveAttribute("aria-posinset", "1");
});

for (const example of ["lecture-ordered", "salesman", "missionaries", "romania"]) {
  test(`the strip and the explanation keep their heights in ${example}`, async ({ app }) => {
    await app.open(`example=${example}`);
    const measureHeights = () =>
      Promise.all([getStrip(app), getExplanation(app)].map(async (region) => (await region.boundingBox()).height));
    await expect(getEntries(app)).toHaveCount(1);
    const expectedHeights = await measureHeights();
    for (let step = 1; step <= 6; step++) {
      await app.pressKeys("ArrowRight");
      expect(await measureHeights(), `step ${step}`).toEqual(expectedHeights);
    }
  });
}

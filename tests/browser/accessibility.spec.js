// WCAG 2.1 AA by axe, and the narrowest screen.
import { loadLocale } from "./app.js";
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";
import { puzzle } from "./scenarios.js";

/** Opens every view, menu, disclosure and message, and calls `check` for each. */
async function visitScreens(app, lang, check) {
  const text = loadLocale(lang);
  const press = (...keys) => app.press(...keys.map((key) => text[key]));
  const visit = async (...keys) => press(...keys).then(() => check(keys.join(", ")));
  const isNarrow = app.page.viewportSize().width < 900;
  const discloseAll = async () => {
    for (const summary of await app.root.locator(".sl-setup summary").all()) {
      if (!(await summary.evaluate((one) => one.parentElement.open))) await summary.click();
    }
  };
  const showSetup = async () => {
    if (await app.root.locator(".sl-setup").isHidden()) await press("panel.setup");
    await discloseAll();
  };

  await app.open(`lang=${lang}`);
  await check("the first visit");
  await app.open(`example=romania&step=4&lang=${lang}`);
  await app.showAside("tables");
  await app.table("OPEN").getByRole("button").first().click();
  await check("the tables and a selected node");
  await press("main_panel.dismiss");
  await app.showAside("steps");
  await visit("view.both");
  await app.showAside("flowchart");
  await visit("view.graph");
  await app.showAside("theory");
  await expect(app.root.locator(".sl-findings")).toBeVisible();
  await check("the theory");
  await visit("view.table", "workspace.file");
  await app.pressKeys("Escape");
  await visit("view.solution", "header.options");
  await app.pressKeys("Escape");
  await showSetup();
  await press("map.as_text");
  await app.field(text["map.text_label"]).fill("A B -1");
  await app.root
    .getByRole("button", { name: /^(\d+ )?Arad / })
    .locator("[data-node]")
    .click();
  await check("the map, a node and an error in the text");

  await app.load(puzzle("2 1 6/4 0 8/7 5 3", { kind: "bfs" }, { max_selected: 2000 }));
  await app.seek(2000);
  await visit("view.tree", "workspace.view_options");
  await app.root.getByRole("checkbox", { name: text["camera.whole"], exact: true }).check();
  await app.pressKeys("Escape");
  await visit("export.title");
  await app.pressKeys("Escape");
  await app.page.evaluate(() => (location.hash = "example=lecture-dfs-4&step=99&lang=none&dropped=1&notes=1"));
  await expect(app.alert).toBeVisible();
  await showSetup();
  await press("puzzle.type");
  await app.fill(text["side.typed.start"], "11");
  await check("discarded successors, a notice and an error in a board");
  await visit("main_panel.dismiss", "result.replay", "playback.forward");
  await visit("view.tree", "main_panel.predict", isNarrow ? "panel.setup" : "header.projector");
}

for (const lang of ["en", "zh"]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing in ${lang}, ${colorScheme}`, async ({ app, page }) => {
      await page.emulateMedia({ colorScheme });
      await visitScreens(app, lang, (where) => expectAccessible(page, where));
    });
  }

  test.describe("at 360 px", () => {
    test.use({ ...PHONE, viewport: { width: 360, height: 740 } });
    test(`nothing scrolls sideways in ${lang}`, async ({ app, page }) => {
      await visitScreens(app, lang, async (where) =>
        expect.soft(await page.evaluate(findOverflowingElements), where).toEqual([]),
      );
      await expectAccessible(page, "the narrow layout");
    });
  });
}

test("every column of OPEN fits with a computed h", async ({ app, page }) => {
  await app.open("example=romania");
  await app.choose("Heuristic", "straight_line");
  await app.seek(5);
  await app.showAside("tables");
  expect(await page.evaluate(findOverflowingElements)).toEqual([]);
  await page.setViewportSize({ width: 360, height: 740 });
  await expect(app.root.locator(".sl-compact")).toBeVisible();
  await app.showAside("tables");
  await expect.poll(() => page.evaluate(findOverflowingElements)).toEqual([]);
});

test("each step and the playback position are announced to a screen reader", async ({ app }) => {
  await app.open("example=five-cities");
  await app.press("Step forward");
  await expect(app.root.locator("[aria-live=polite]").filter({ hasText: "Expanded A" })).toBeVisible();
  await expect(app.slider).toHaveAttribute("aria-valuetext", "Step 1 of 5");
  await expect(app.button("C g 3 OPEN")).toBeVisible();
});

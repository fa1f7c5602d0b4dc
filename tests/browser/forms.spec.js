// Fields, messages, sliders and tables, operated with real keys and clicks.
import { readFileSync } from "node:fs";
import { getCenter, loadLocale } from "./app.js";
import { findOverflowingElements } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";
import packageJson from "./package.json" with { type: "json" };

const TEXT = loadLocale("en");

/** Opens `address` and waits for the app, on any tab. */
async function openAddress(app, address) {
  await app.page.goto(`${app.site}index.html#${address}`);
  await app.page.waitForFunction(() => window.searchlab);
}

/** Focuses `field` with a click, and replaces its text key by key. */
async function retype(field, text) {
  await field.click();
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

/** Presses and releases the mouse at the centre that `locator` has before the press, with a render in between. */
async function clickSlowly(page, locator) {
  const { x, y } = await getCenter(locator);
  await page.mouse.click(x, y, { delay: 150 });
}

test("Tab moves from the first expression to the second, and both are validated together", async ({ app, page }) => {
  await app.open("example=algebra");
  const start = app.field(TEXT["algebra.start"]);
  const target = app.field(TEXT["algebra.target"]);
  const status = app.root.locator(".sl-algebra-status");
  const strategy = app.select(TEXT["setup.strategy"]);
  const strategyBox = await strategy.boundingBox();
  await retype(start, "A + B");
  await page.keyboard.press("Tab");
  await expect(status).toContainText("not equal");
  await expect(target).toBeFocused();
  expect(await strategy.boundingBox()).toEqual(strategyBox);

  await retype(start, "(pq + rs + tu)/v");
  await page.keyboard.press("Tab");
  await expect(status).toContainText("Not applied yet");
  await page.keyboard.type("pq/v + (rs + tu)/v");
  await page.keyboard.press("Enter");
  await expect(status).toHaveText(TEXT["algebra.equal"]);
  await expect(app.alert).toHaveCount(0);
  await expect(start).toHaveValue("(pq + rs + tu)/v");
  await expect(target).toHaveValue("pq/v + (rs + tu)/v");
});

test("the first click on Copy after typing the address copies the new link", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read"]);
  await app.open("example=romania");
  await app.press(TEXT["share.title"]);
  const copy = app.button(TEXT["copy.copy"]);
  const copyBox = await copy.boundingBox();
  await retype(app.field(TEXT["share.site.label"]), "localhost");
  await page.keyboard.press("Enter");
  await expect(app.alert).toBeVisible();
  expect(await copy.boundingBox()).toEqual(copyBox);

  await retype(app.field(TEXT["share.site.label"]), "https://example.edu/ai/");
  await clickSlowly(page, copy);
  await expect(page.getByRole("dialog")).toContainText(TEXT["copy.copied"]);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^https:\/\/example\.edu\/ai\/#s=/);
  await expect(copy).toBeFocused();
  expect(await copy.boundingBox()).toEqual(copyBox);
});

test("an error moves no control, and does not survive into another document", async ({ app, page }) => {
  await app.open("example=jugs");
  const capacity = app.field(TEXT["jugs.b"]);
  const goal = app.field(TEXT["jugs.goal"]);
  const [initialValue, goalBox] = [await capacity.inputValue(), await goal.boundingBox()];
  await retype(capacity, "many");
  await page.keyboard.press("Tab");
  await expect(app.alert).toBeInViewport({ ratio: 1 });
  await expect(goal).toBeFocused();
  expect(await goal.boundingBox()).toEqual(goalBox);

  await app.load(readFileSync(new URL("../../static/examples/jugs.json", import.meta.url), "utf8"));
  await expect(capacity).toHaveValue(initialValue);
  await expect(app.alert).toHaveCount(0);
});

test("a half-typed board has no error until it is committed", async ({ app, page }) => {
  await app.open("example=lecture-bfs");
  await app.press(TEXT["puzzle.type"]);
  const field = app.field(TEXT["side.typed.start"]);
  await retype(field, "");
  for (const key of "123 84") {
    await page.keyboard.type(key);
    expect(await app.alert.count()).toBe(0);
  }
  await page.keyboard.press("Tab");
  await expect(app.alert).toBeVisible();
  await expect(field).toHaveValue("123 84");
});

test("a homework answer keeps the focus, and has no error until it is committed", async ({ app, page }) => {
  await openAddress(app, "tab=homework");
  const field = app.root.locator(".sl-hw-names");
  await retype(field, "S, ?");
  await expect(field).toHaveValue("S, ?");
  await expect(app.alert).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(app.alert).toContainText("“?”");
  await expect(field).toBeFocused();
});

test("the family's start follows a renamed or retyped person", async ({ app }) => {
  await app.open("example=family");
  const start = app.select(TEXT["family.start"]);
  const table = app.root.locator(".sl-people textarea");
  await start.selectOption("B1");
  await table.fill((await table.inputValue()).replaceAll("B1", "Bob"));
  await expect(start).toHaveValue("Bob");

  await start.selectOption("A");
  await table.click();
  await app.pressKeys("ControlOrMeta+Home", "Shift+End", "Delete");
  await app.page.keyboard.type("Ann 47: Bob, B3, B2");
  await expect(start).toHaveValue("Ann");
});

test("the Enter that confirms an input method's word does not commit a field", async ({ app, page }) => {
  await app.open("example=algebra");
  await retype(app.field(TEXT["algebra.start"]), "A +");
  // Safari's event: `isComposing` is already false.
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await page.keyboard.press("Shift");
  expect(await app.alert.count()).toBe(0);
  await page.keyboard.press("Enter");
  await expect(app.alert).toBeVisible();
});

test("Compare's thumb shows the step of its label", async ({ app }) => {
  await app.open("example=maze&tab=compare&step=99999");
  await expect(app.root.locator(".sl-position")).toHaveText(/^(\d{3}) \/ \1$/);
  await expect(app.slider).toHaveValue(await app.slider.getAttribute("max"));
});

test("the table of every strategy is saved as CSV", async ({ app }) => {
  await openAddress(app, "example=romania&tab=compare&part=survey");
  await expect(app.root.locator(".sl-strategy-table tbody tr").last().locator("td")).toHaveCount(7);
  const buttons = app.root.getByRole("group", { name: TEXT["table.save"] });
  const { name, bytes } = await app.download(app.button("CSV", buttons));
  expect(name).toBe("romania-strategies.csv");
  expect(bytes.toString()).toMatch(/"A\*[^"]*",418,/);
});

test("a reload keeps the move of the solution view", async ({ app, page }) => {
  await app.open("example=romania&view=solution&move=1");
  await page.keyboard.press("ArrowRight");
  await app.expectStep(2, 4);
  await page.reload();
  await app.expectStep(2, 4);
});

/** Returns the numbers of the visible rows that the header or the bottom edge of `scroller` cuts. */
function findPartialRows(scroller) {
  const edges = [scroller.querySelector("thead th"), scroller].map((element) => element.getBoundingClientRect().bottom);
  const isPartial = (row) => {
    const { top, bottom } = row.getBoundingClientRect();
    return getComputedStyle(row).opacity !== "0" && edges.some((edge) => top + 2 < edge && edge < bottom - 2);
  };
  return [...scroller.querySelectorAll("tbody tr[aria-rowindex]")].filter(isPartial).map((row) => row.ariaRowIndex);
}

for (const example of ["lecture-bfs", "maze"]) {
  test(`the step table of ${example} shows only whole rows`, async ({ app, page }) => {
    await app.open(`example=${example}&view=table`);
    const scroller = app.root.locator(".sl-step-table .sl-scroll");
    for (const step of [0, 9, 17, 5]) {
      await app.seek(step);
      await expect(scroller.locator(".sl-current")).toBeInViewport({ ratio: 0.98 });
      await expect(scroller.locator(".sl-current")).toHaveCSS("opacity", "1");
      await expect.poll(() => scroller.evaluate(findPartialRows)).toEqual([]);
    }
    const scrollTop = await scroller.evaluate((element) => element.scrollTop);
    await scroller.hover();
    await page.mouse.wheel(0, 37);
    await expect.poll(() => scroller.evaluate((element) => element.scrollTop)).toBe(scrollTop + 37);
    await expect.poll(() => scroller.evaluate(findPartialRows)).toEqual([]);
  });
}

for (const [width, lang] of [
  [360, "en"],
  [390, "zh"],
]) {
  test.describe(`homework at ${width} px in ${lang}`, () => {
    test.use({ ...PHONE, viewport: { width, height: 800 } });
    const text = loadLocale(lang);
    const expectNoOverflow = async (page, screen) => {
      // A wide search tree pans inside its own box, because scaling it down would make its text smaller than 12 px.
      const elements = (await page.evaluate(findOverflowingElements)).filter((html) => !html.includes("sl-hw-tree"));
      expect.soft(elements, screen).toEqual([]);
    };

    test("the 8-puzzle's OPEN table and its buttons fit", async ({ app, page }) => {
      await openAddress(app, `tab=homework&lang=${lang}`);
      await app.choose(text["assignment_editor.ask"], "lists");
      await app.choose(text["setup.problem"], "puzzle");
      for (let step = 0; step < 3; step++) {
        await app.root.getByRole("group", { name: text["homework_ui.take_next"] }).getByRole("button").first().tap();
        await app.root.locator(".sl-hw-editor .sl-hw-offer").first().tap();
        await expectNoOverflow(page, `step ${step}`);
      }
    });

    test("every question type and pane fits", async ({ app, page }) => {
      await openAddress(app, `tab=homework&lang=${lang}`);
      const listValues = (select) => select.locator("option").evaluateAll((all) => all.map((option) => option.value));
      for (const kind of await listValues(app.select(text["assignment_editor.ask"]))) {
        await app.choose(text["assignment_editor.ask"], kind);
        const problems = await listValues(app.select(text["setup.problem"]));
        for (const problem of problems.length ? problems : [undefined]) {
          if (problem) await app.choose(text["setup.problem"], problem);
          await expect(app.root.locator(".sl-hw-question")).toBeVisible();
          await expectNoOverflow(page, `${kind} ${problem}`);
          await app.press(text["homework_ui.solution"]);
          await expectNoOverflow(page, `solution of ${kind} ${problem}`);
        }
      }
      for (const pane of await app.root.locator(".sl-hw-panes button").all()) {
        await pane.tap();
        await expectNoOverflow(page, await pane.textContent());
        const tile = app.root.locator(".sl-hw-tile").last();
        if ((await tile.count()) === 0) continue;
        await tile.tap();
        await expectNoOverflow(page, `assignment in ${await pane.textContent()}`);
        for (const stage of await app.root.locator(".sl-hw-bar .sl-segments button").all()) {
          await stage.tap();
          await expect(app.root.getByText(text["homework_ui.making"])).toHaveCount(0);
          await expectNoOverflow(page, await stage.textContent());
        }
      }
    });
  });
}

test("the pages and the manual state the browser versions that the style check enforces", () => {
  const versions = Object.fromEntries(packageJson.browserslist.map((query) => query.split(" >= ")));
  expect(versions.edge).toBe(versions.chrome);
  const expected = [`Edge ${versions.edge}`, `Firefox ${versions.firefox}`, `Safari ${versions.safari}`];
  for (const path of ["index.html", "static/standalone.html", "docs/sharing.md", "docs/zh/sharing.md"]) {
    const text = readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
    expect([...new Set(text.match(/(Edge|Firefox|Safari) \d+(\.\d+)?/g))], path).toEqual(expected);
  }
});

// Starting the page: its script interface, its address, its examples and its languages.
import { App, loadLocale } from "./app.js";
import { DIST, expect, test } from "./fixtures.js";
import { BUILTIN_EXAMPLE_NAMES } from "./legibility_screens.js";
import { graph, puzzle } from "./scenarios.js";

const triangle = graph(
  [
    ["S", "A", 1],
    ["S", "G", 10],
    ["A", "G", 2],
  ],
  "S",
  "G",
);

test("run returns the report without changing the page", async ({ app, page }) => {
  await app.open("example=five-cities&step=2");
  const before = await app.root.ariaSnapshot();
  const report = await page.evaluate((scenario) => window.searchlab.run(scenario), triangle);
  expect(report).toMatchObject({ outcome: "found", path: ["S", "A", "G"], cost: 3 });
  expect(report).not.toHaveProperty("open");
  expect(await app.root.ariaSnapshot()).toBe(before);
});

test("load shows step 0, and seek is clamped and drawn by the time it settles", async ({ app, page }) => {
  await app.open("step=3");
  await app.load(triangle);
  expect(await app.rows("OPEN")).toEqual(["S | – | 0"]);
  const readClosedAfter = async (step) => {
    await window.searchlab.seek(step);
    return document.querySelectorAll("table[aria-label^=CLOSED] tbody tr").length;
  };
  for (const [step, rows] of [
    [2, 2],
    [-5, 0],
    [1e12, 3],
    [1, 1],
    [Infinity, 3],
  ]) {
    expect(await page.evaluate(readClosedAfter, step), `seek(${step})`).toBe(rows);
  }
});

test("bad input is rejected with its cause, and the work on screen is kept", async ({ app, page }) => {
  await app.open("example=five-cities&step=2");
  const before = await app.rows("OPEN");
  for (const [scenario, cause] of [
    ['{"version": 1,\n "problem": }', /Line 2, column \d+/],
    [puzzle("1 1 3/8 0 4/7 6 5", { kind: "bfs" }), /has tile 1 at both row 1, column 1 and row 1, column 2/],
    [graph([["S", "G", -3]], "S", "G"), /edges.*-3 is negative/],
    [{ ...triangle, problem: { ...triangle.problem, goals: ["Z"] } }, /goals.*no node named “Z”/],
    [{ ...triangle, strategy: { kind: "a-star" } }, /Unknown value “a-star”/],
    [null, /Expected an object/],
  ]) {
    await expect(app.load(scenario)).rejects.toThrow(cause);
    await expect(page.evaluate((scenario) => window.searchlab.run(scenario), scenario)).rejects.toThrow(cause);
  }
  await expect(app.seek("soon")).rejects.toThrow("must be a number");
  await app.expectStep(2, 5);
  await app.expectRows("OPEN", before);
});

test("the address sets the example, step, language and embedding, and is followed as it changes", async ({
  app,
  page,
}) => {
  await app.open("example=five-cities&step=3&lang=zh&embed=1");
  await app.expectStep(3, 5);
  await expect(app.button("播放")).toBeVisible();
  await expect(page.getByRole("banner")).toBeHidden();
  await page.evaluate(() => (location.hash = "example=lecture-bfs&step=999&lang=en"));
  await app.expectStep(26, 26);
  await expect(app.button("Examples")).toBeVisible();
  await page.evaluate(() => (location.hash = "example=atlantis"));
  await expect(app.alert).toContainText(/example=atlantis.*romania/);
  await app.expectStep(26, 26);
});

test("an unknown example in the first address still leaves a working page", async ({ app }) => {
  await app.open("example=atlantis");
  await expect(app.alert).toContainText("atlantis");
  await app.press("Close", "Step forward");
  await expect(app.slider).toHaveValue("1");
});

for (const lang of ["en", "zh"]) {
  test(`every example opens from the menu and is solved, in ${lang}`, async ({ app }) => {
    const text = loadLocale(lang);
    await app.open(`lang=${lang}`);
    for (const name of BUILTIN_EXAMPLE_NAMES) {
      await app.press(text["header.examples"], text[`example.${name}`]);
      await expect(app.root.getByRole("region", { name: text["lessons.notes"] })).toContainText(
        text[`example.${name}`],
      );
      await expect(app.slider).toHaveValue("0");
      await app.press(text["playback.last"]);
      await expect(app.button(text["result.replay"])).toBeVisible();
      const shown = (await app.root.innerText()).replace("中文", "");
      expect(shown, `${name} has no unfilled text`).not.toMatch(/[{}«»]|\b[a-z_]{3,}\.[a-z_]{2,}\b/);
      if (lang === "en") expect(shown).not.toMatch(/\p{Script=Han}/u);
    }
  });
}

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });
  test("the page starts in Chinese, and the switch keeps the step", async ({ app, page }) => {
    await app.open("example=china&step=2&aside=tables");
    await expect(page.locator("html")).toHaveAttribute("lang", /^zh/);
    await expect(app.table("CLOSED")).toContainText(/\p{Script=Han}/u);
    await app.press("English");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
    await expect(app.table("CLOSED")).not.toContainText(/\p{Script=Han}/u);
    await expect(app.slider).toHaveValue("2");
  });
});

test("the page starts from a file", async ({ page }) => {
  const app = new App(page, DIST.href);
  await app.open("example=romania");
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("cost 418");
});

test("a saved file opens again, and a broken one leaves the work on screen", async ({ app }) => {
  await app.open("example=five-cities&step=2");
  const saved = JSON.stringify(await app.downloadScenario(), null, 1);
  await app.openFile("broken.json", '{"version": 1,\n"problem": {"kind" "graph"}}');
  await expect(app.alert).toContainText(/Could not open broken\.json\. Line 2, column \d+.*colon/);
  await app.expectStep(2, 5);
  await app.press("Examples", "8-puzzle: breadth-first");
  await app.openFile("five.json", saved);
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("Solution, cost 8: A → C → D → E");
});

test("a visible message does not block a change of problem", async ({ app }) => {
  await app.open("example=five-cities&lang=fr");
  await expect(app.alert).toContainText("lang=fr");
  await app.choose("Problem", "puzzle");
  await expect(app.cards).toHaveCount(1);
  await expect(app.alert).toBeHidden();
});

test("two apps on one page are independent", async ({ app, page, site }) => {
  await page.setViewportSize({ width: 1366, height: 1500 });
  await app.open("example=five-cities");
  await page.evaluate(async () => {
    const element = document.body.appendChild(Object.assign(document.createElement("div"), { id: "second" }));
    for (const root of [element, document.getElementById("sl-root")]) root.style.height = "750px";
    window.second = await window.searchlab.mount(element, "example=romania");
  });
  const second = new App(page, site, page.locator("#second"));
  await second.press("Step forward");
  await second.pressKeys("ArrowRight");
  await second.expectStep(2, 6);
  await app.expectStep(0, 5);
  await app.sentence.click();
  await app.pressKeys("End");
  await app.expectStep(5, 5);
  await second.expectStep(2, 6);
  await page.evaluate(() => window.second.seek(4));
  await second.press("中文");
  await second.expectStep(4, 6);
  await expect(app.button("Play")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  await app.expectStep(5, 5);
});

test("a reload keeps the work, and the address follows the example and the language", async ({ app, page }) => {
  await app.open("example=romania");
  await app.press("Examples", "Five cities: uniform-cost search", "中文");
  await expect(page).toHaveURL(/#example=five-cities&lang=zh$/);
  await app.press("English");
  await app.choose("Goal", "D");
  await expect.poll(() => page.evaluate(() => history.state)).toContain('"goals": ["D"]');
  await page.reload();
  await app.press("Go to the last step");
  await expect(app.narration).toContainText("Solution, cost 5: A → C → D");
});

test("the API is undefined before the page has started", async ({ page, site }) => {
  await page.route("**/searchlab.js*", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.goto(`${site}index.html`);
  expect(await page.evaluate(() => typeof window.searchlab)).toBe("undefined");
});

test("a URL change immediately after an edit is not overwritten", async ({ app, page }) => {
  await app.open("example=five-cities");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await app.choose("Goal", "D");
  // The page does not receive the URL change until it has saved the edit.
  await page.evaluate(() => history.pushState(null, "", "#example=romania"));
  await page.clock.runFor(1000);
  await page.evaluate(() => dispatchEvent(new Event("hashchange")));
  await page.clock.resume();
  await app.expectStep(0, 6);
  await expect(app.vertex("Arad")).toBeVisible();
});

test("calls that overlap settle even when drawing is slow", async ({ app, page }) => {
  await app.open("example=romania");
  await page.evaluate(async () => {
    // With this clock every render seems slow, so Yew yields to the browser.
    let time = Date.now();
    Date.now = () => (time += 50);
    document.querySelector("[aria-label='Step forward']").click();
    for (let turn = 0; turn < 10; turn++) await Promise.resolve();
    await Promise.all([1, 2, 3].map((step) => window.searchlab.seek(step)));
  });
  await app.expectStep(3, 6);
});

test("a language that came from an earlier address survives a reload", async ({ app, page }) => {
  await app.open("example=romania&lang=zh");
  await page.evaluate(() => (location.hash = "example=jugs"));
  await expect(page).toHaveURL(/example=jugs.*lang=zh/);
  await page.reload();
  await expect(app.button("播放")).toBeVisible();
});

test("a mounted app keeps its styles under a host page's reset rules", async ({ app, page, site }) => {
  await app.open("example=five-cities");
  await page.evaluate(async () => {
    const element = document.body.appendChild(Object.assign(document.createElement("div"), { id: "second" }));
    element.style.height = "750px";
    await window.searchlab.mount(element, "example=romania");
  });
  await page.addStyleTag({ content: "* { padding: 0 } button { border-radius: 0 }" });
  const playButton = new App(page, site, page.locator("#second")).button("Play");
  await expect(playButton).toHaveCSS("padding-left", "11px");
  await expect(playButton).toHaveCSS("border-radius", "6px");
});

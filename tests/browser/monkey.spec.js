// Seeded runs of random clicks, keys and edits over every tab. The fixture fails them on any panic or console error.
// ROUNDS=20 makes each run twenty times as long as it is by default.
import { expect, test } from "./fixtures.js";

const ROUNDS = Number(process.env.ROUNDS ?? 1);
const ACTIONS = 100;
// Longer than the debounce delay of the autosave.
const AUTOSAVE_MS = 500;
const DEPTH_FIRST_ALGORITHMS = ["backtracking", "iddfs", "ida_star", "branch_and_bound"];
const KEYS = [
  "ArrowRight",
  "ArrowRight",
  "ArrowLeft",
  "ArrowUp",
  "Shift+ArrowDown",
  "Shift+ArrowLeft",
  "End",
  "Home",
  "PageDown",
  "Space",
  "Enter",
  "Escape",
  "Tab",
  "Delete",
  "F2",
  "Control+z",
  "Control+y",
  "+",
  "0",
  "3",
];
const TEXTS = [
  "",
  "0",
  "3",
  "-1",
  "0.5",
  "1e99",
  "1000000000",
  '<b>&"',
  "北京",
  "1 2/3 0",
  "123804765",
  "A B 3\nB -> C 0\nstart: A\ngoal: C",
  "A A 1",
];
const ADDRESSES = [
  "step=1",
  "step=3",
  "step=99",
  "step=soon",
  "example=atlantis",
  "lang=zh",
  "example=reopening",
  "example=lecture-dfs-4",
  "example=maze",
  "example=salesman",
  "example=jugs&view=space",
  "example=bidirectional",
  "example=backtracking&by=line",
];
const STARTS = [
  ["example=five-cities"],
  ["example=lecture-ordered&notes=1"],
  ["example=algebra"],
  ["example=redirect-descendants&tab=compare"],
  ["example=romania&tab=heuristics"],
  ["tab=homework"],
  ["tab=homework", "Do assignment"],
  ["tab=homework", "Create assignment", "New assignment", "Add question", "OPEN and CLOSED"],
];

/** Returns a Park-Miller random number generator with values in [0, 1). */
function createRng(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Returns the centre of a matching element that is not covered, or null if there is none. */
function findClickPoint([selector, choice]) {
  const points = [...document.querySelectorAll(selector)].flatMap((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const center = { x: x + width / 2, y: y + height / 2 };
    return element.contains(document.elementFromPoint(center.x, center.y)) ? [center] : [];
  });
  return points[Math.floor(choice * points.length)] ?? null;
}

/** Stops all activity and returns Explore's description of the run, or null if the search was interrupted. */
async function waitUntilIdle({ page, root }) {
  while (await root.locator("dialog[open], .sl-popover").count()) {
    await root.locator("dialog[open], .sl-popover").last().press("Escape");
  }
  await page.evaluate(() => window.searchlab.pause());
  await root.locator(".sl-header nav button").first().dispatchEvent("click");
  // A reload shows the first-visit screen again if nothing was edited.
  if (await root.locator(".sl-welcome").count()) {
    await page.evaluate(() => window.searchlab.seek(1).then(() => window.searchlab.seek(0)));
  }
  await root
    .locator(".sl-bar > .sl-tabs button, .sl-view-select select")
    .first()
    .evaluate((control) => {
      if (!control.matches("select")) return control.click();
      control.selectedIndex = 0;
      control.dispatchEvent(new Event("change", { bubbles: true }));
    });
  const progress = root.locator(".sl-narration progress");
  // Iterative deepening in a maze, for one, takes longer than this to reach its work limit on a busy machine.
  const isEndless = await progress.waitFor({ state: "detached", timeout: 30_000 }).then(
    () => false,
    () => true,
  );
  if (isEndless) {
    const chosen = await root
      .locator(".sl-setup select")
      .evaluateAll((selects) => selects.map((select) => select.value));
    expect(
      chosen.filter((value) => DEPTH_FIRST_ALGORITHMS.includes(value)),
      "only these may go on so long",
    ).toHaveLength(1);
    await root
      .locator(".sl-narration")
      .getByRole("button", { name: /^(Stop|停止)$/ })
      .click();
    await expect(progress).toHaveCount(0);
    return null;
  }
  return root.locator(".sl-counters, .sl-position, .sl-sentence, .sl-lists .sl-heading, .sl-lines").allTextContents();
}

test.use({ reducedMotion: "no-preference", permissions: ["clipboard-write"] });

for (const [index, [address, ...presses]] of STARTS.entries()) {
  test(`random actions from ${[address, ...presses.slice(0, 1)].join(", ")} leave no stale view`, async ({
    app,
    page,
  }) => {
    test.setTimeout(180_000 * ROUNDS);
    const random = createRng(11 * (index + 1));
    const pick = (list) => list[Math.floor(random() * list.length)];
    const pickRandomPoint = () => ({ x: 260 + random() * 760, y: 110 + random() * 490 });
    const pickPoint = async (selector) =>
      (await page.evaluate(findClickPoint, [selector, random()])) ?? pickRandomPoint();
    const click = (selector, clickCount = 1) =>
      pickPoint(selector).then(({ x, y }) => page.mouse.click(x, y, { clickCount }));
    const actions = [
      () => click("button, [role=button]"),
      () => click("main button, summary, [type=checkbox]"),
      () =>
        click(
          "main .sl-tabs button, .sl-procedure button, .sl-inspector button, .sl-playback-controls button, .sl-hw-tile",
        ),
      () => click("[data-hit], tbody tr", pick([1, 1, 2])),
      async () => app.drag(await pickPoint("[data-hit]"), await pickPoint("[data-hit], .sl-canvas")),
      () => random() < 0.2 && page.evaluate((address) => (location.hash = address), pick(ADDRESSES)),
      () => page.mouse.wheel(0, pick([-300, 300])),
      () => app.pressKeys(pick(KEYS), pick(KEYS)),
      () =>
        click("input[type=text], textarea", 3)
          .then(() => page.keyboard.insertText(pick(TEXTS)))
          .then(() => app.pressKeys("Enter")),
      () =>
        page.evaluate(
          ([choice, option]) => {
            const selects = [...document.querySelectorAll("select")].filter((select) => select.checkVisibility());
            const select = selects[Math.floor(choice * selects.length)];
            if (!select) return;
            // Python takes seconds to start, and has its own tests.
            const options = [...select.options].filter(({ value }) => value !== "python");
            select.selectedIndex = options[Math.floor(option * options.length)].index;
            select.dispatchEvent(new Event("change", { bubbles: true }));
          },
          [random(), random()],
        ),
    ];
    page.on("filechooser", (chooser) => chooser.setFiles([]));
    let compared = 0;
    for (let round = 0; round < ROUNDS; round++) {
      await page.goto(`${app.site}index.html#${address}&lang=en`);
      await page.waitForFunction(() => window.searchlab);
      if (round === 0) await app.press(...presses);
      for (let done = 0; done < ACTIONS; done++) await pick(actions)();

      // A reload recomputes everything, so a stale view would differ.
      const before = await waitUntilIdle(app);
      if (before === null) continue;
      compared++;
      await page.waitForTimeout(AUTOSAVE_MS);
      await page.reload();
      await page.waitForFunction(() => window.searchlab);
      await expect.poll(() => waitUntilIdle(app), `round ${round}`).toEqual(before);
    }
    expect(compared, "rounds that were compared").toBeGreaterThan(ROUNDS / 2);

    await page.evaluate(() => (location.hash = "example=romania&step=6&lang=en"));
    await app.showAside("tables");
    await expect(app.table("CLOSED")).toContainText("Bucharest");
  });
}

// Authored work survives reloads, restarts and a second tab, with real keys and clicks.
import { App } from "./app.js";
import { expectAccessible } from "./checks.js";
import { expect, test } from "./fixtures.js";

const ROUNDS = Number(process.env.ROUNDS ?? 1);

/** Opens `address` in a new tab, which shares only localStorage with the others, as after a restart. */
async function openTab(context, site, address = "") {
  const app = new App(await context.newPage(), site);
  await app.page.goto(`${site}index.html#${address}`);
  await app.page.waitForFunction(() => window.searchlab);
  return app;
}

async function reload(app) {
  await app.page.reload();
  await app.page.waitForFunction(() => window.searchlab);
}

/** Drops every delayed timer. Timers without a delay still fire, since Yew uses one to resume a slow render. */
function disableAutosaveTimer(page) {
  return page.evaluate(() => {
    const setTimeout = window.setTimeout.bind(window);
    window.setTimeout = (callback, delay) => (delay > 0 ? 0 : setTimeout(callback, delay));
  });
}

async function importGraph(app, goal) {
  await app.press("Import…");
  await app.field("Source text (editable)").fill(`S A 1\nA ${goal} 2\nstart: S\ngoal: ${goal}`);
  await app.button("Open", app.root.getByRole("dialog")).click();
  await expect(app.select("Goal")).toHaveValue(goal);
}

const findRuns = (app) => app.root.getByRole("region", { name: /^Run \d/ });

test("an imported graph and its compared runs are offered after a restart", async ({ app, context, site }) => {
  await app.open("example=five-cities");
  await importGraph(app, "Wuhan");
  await app.press("Compare", "Add run", "Explore");
  await app.page.close();

  const restarted = await openTab(context, site);
  await expectAccessible(restarted.page, "the resume offer");
  await restarted.press("Continue editing");
  await expect(restarted.select("Goal")).toHaveValue("Wuhan");
  await expect(restarted.button("Continue editing")).toBeHidden();
  await restarted.press("Compare");
  await expect(findRuns(restarted)).toHaveCount(3);
});

test("a double click or a held Enter key does not pass the delete confirmation", async ({ app, page }) => {
  await app.open("example=five-cities");
  await app.press("File", "Save in this browser…");
  await app.fill("Name for the current setup", "Week");
  await app.button("Delete Week").dblclick();
  await expect(app.button("Delete permanently: Week")).toBeVisible();

  await app.field("Name for the current setup").click();
  await app.button("Delete Week").focus();
  for (let count = 0; count < 3; count++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await app.press("Delete permanently: Week");
  await expect(app.root.getByRole("list", { name: "Saved" })).toBeHidden();
});

test("typing survives a reload that comes before any timer, with or without an error", async ({ app, page }) => {
  await app.open("example=five-cities");
  await app.press("Edit as text");
  await disableAutosaveTimer(page);
  await app.graphText.fill("P Q 3\nstart: P\ngoal: Q");
  await app.graphText.pressSequentially("\nQ R x y z");
  await reload(app);
  await expect(app.select("Goal")).toHaveValue("Q");
  await app.press("Edit as text");
  await expect(app.graphText).toHaveValue(/\nQ R x y z$/);
});

test("typing survives Back and Forward before any timer", async ({ app, page }) => {
  await app.open("example=five-cities");
  await importGraph(app, "Two");
  await app.press("Edit as text");
  await disableAutosaveTimer(page);
  await app.graphText.fill("S Four 3\nstart: S\ngoal: Four");
  await page.goBack();
  await expect(app.select("Goal")).toHaveValue("E");
  await page.goForward();
  await expect(app.select("Goal")).toHaveValue("Four");
});

test("a field that still has the focus is saved by a reload", async ({ app }) => {
  await app.page.goto(`${app.site}index.html#tab=homework`);
  await app.press("Create assignment", "New assignment");
  await app.field("Title").pressSequentially("Week 9");
  await reload(app);
  await expect(app.field("Title")).toHaveValue("Week 9");
});

test("an assignment draft in two tabs shows the other tab's edits and keeps them", async ({ context, site }) => {
  const first = await openTab(context, site, "tab=homework");
  await first.press("Create assignment", "New assignment", "Add question", "OPEN and CLOSED");
  await first.fill("Title", "Week 1");
  const second = await openTab(context, site, "tab=homework");
  await second.press("Create assignment");
  await second.root.getByRole("button", { name: /^Week 1/ }).click();
  await second.press("Add question", "OPEN and CLOSED");
  await second.fill("Title", "Week 2");
  await expect(first.field("Title")).toHaveValue("Week 2");
  await first.press("Preview", "All assignments");
  await expect(first.root.getByRole("button", { name: /^Week 2/ })).toContainText("2 questions");
});

for (const tabCount of [1, 2]) {
  test(`random edits and reloads in ${tabCount} tabs lose nothing`, async ({ context, site }) => {
    test.setTimeout(180_000 * ROUNDS);
    let seed = 7919 * tabCount;
    const pickIndex = (length) => (seed = (seed * 48271) % 2147483647) % length;
    const expected = { title: "T0", boardCount: "50", documents: [] };
    const tabs = [];
    for (let index = 0; index < tabCount; index++) {
      const app = await openTab(context, site, "example=five-cities");
      await importGraph(app, `G${index}`);
      await app.press("Homework", "Create assignment");
      if (index === 0) await app.press("New assignment").then(() => app.fill("Title", expected.title));
      else await app.root.getByRole("button", { name: /^T0/ }).click();
      const document = { goal: `G${index}`, runCount: 2 };
      expected.documents.push(document);
      tabs.push({ app, document });
    }
    const operations = [
      async (tab, serialNumber) => {
        await tab.app.press("Explore");
        tab.document = { goal: `G${serialNumber}`, runCount: 2 };
        expected.documents.push(tab.document);
        await importGraph(tab.app, tab.document.goal);
      },
      async ({ app, document }) => {
        await app.press("Compare", "Side by side");
        await expect(findRuns(app)).toHaveCount(document.runCount);
        if (document.runCount < 4) await app.press("Add run").then(() => document.runCount++);
      },
      async ({ app }) => {
        await app.press("Compare", "Experiment");
        await app.select("Instances per depth").selectOption({ index: pickIndex(3) });
        expected.boardCount = await app.select("Instances per depth").inputValue();
      },
      async ({ app }, serialNumber) => {
        await app.press("Homework");
        await expect(app.field("Title")).toHaveValue(expected.title);
        expected.title = `T${serialNumber}`;
        await app.fill("Title", expected.title);
      },
    ];
    for (let serialNumber = 10; serialNumber < 10 + 16 * ROUNDS; serialNumber++) {
      const tab = tabs[pickIndex(tabCount)];
      await operations[pickIndex(operations.length)](tab, serialNumber);
      if (pickIndex(3) === 0) await reload(tab.app);
    }
    for (const { app } of tabs) await app.page.close();

    const app = await openTab(context, site, "tab=compare&part=experiment");
    await expect(app.select("Instances per depth")).toHaveValue(expected.boardCount);
    await app.press("Side by side");
    const actualDocuments = [];
    for (let index = 0; index < expected.documents.length; index++) {
      await app.press("Examples", `My setups (${expected.documents.length})…`);
      await app.root
        .getByRole("list", { name: "Drafts" })
        .getByRole("listitem")
        .nth(index)
        .getByRole("button")
        .first()
        .click();
      await expect(findRuns(app).first()).toBeVisible();
      actualDocuments.push({ goal: await app.select("Goal").inputValue(), runCount: await findRuns(app).count() });
    }
    expect(actualDocuments).toEqual(expect.arrayContaining(expected.documents));
    await app.press("Homework", "Create assignment");
    await expect(app.root.getByRole("button", { name: new RegExp(`^${expected.title}`) })).toBeVisible();
  });
}

// Links, standalone files, and saved work.
import jsQR from "jsqr";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { App } from "./app.js";
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { DIST, expect, PHONE, test } from "./fixtures.js";
import { PUBLIC } from "./hosts.js";

async function scanQrCode(page, locator) {
  const picture = (await locator.screenshot()).toString("base64");
  const { pixels, width, height } = await page.evaluate(async (picture) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = context.getImageData(0, 0, image.width, image.height).data;
    return { pixels: new Uint8Array(pixels.buffer).toBase64(), width: image.width, height: image.height };
  }, picture);
  return jsQR(new Uint8ClampedArray(Buffer.from(pixels, "base64")), width, height)?.data;
}

async function openTab(context, site, address) {
  const app = new App(await context.newPage(), site);
  await app.open(address);
  return app;
}

const findDrafts = (app) => app.root.getByRole("list", { name: "Drafts" }).getByRole("listitem");

test("a link and its QR code open the current view, and a truncated link is reported", async ({
  app,
  page,
  context,
  site,
}) => {
  await app.open("example=romania");
  await app.choose("Goal", "Craiova");
  await app.press("Tree", "Step forward", "Step forward");
  const rows = await app.rows("OPEN");
  await app.press("Share");
  await expect(page.getByRole("dialog")).toContainText("students cannot open");
  await app.fill("Public address of Searchlab", "localhost:8080");
  await expect(app.alert).toContainText("Enter a public web address");
  await app.fill("Public address of Searchlab", " example。edu/searchlab?token=1#x ");
  await expect(app.field("Link")).toHaveValue(new RegExp(`^${PUBLIC}#s=[A-Z0-9]+$`));
  const link = await app.field("Link").inputValue();
  await context.grantPermissions(["clipboard-read"]);
  await app.press("Copy");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await expectAccessible(page, "the link");
  await app.press("Enlarge");
  expect(await scanQrCode(page, page.locator(".sl-qr-large svg[role=img]"))).toBe(link);
  await app.pressKeys("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(1);
  await app.pressKeys("ArrowRight", "Escape");
  await expect(app.button("Share")).toBeFocused();
  await expect(app.slider).toHaveValue("2");

  const reader = await openTab(context, site, link.split("#")[1]);
  await reader.expectRows("OPEN", rows);
  await expect(reader.button("Tree")).toHaveAttribute("aria-pressed", "true");
  await reader.open(link.split("#")[1].slice(0, -9));
  await expect(reader.alert).toContainText("This link is incomplete");
});

test("a scenario too large for a link is saved as one file, which opens by itself and in the app", async ({
  app,
  page,
  allowedUrlPrefixes,
}, info) => {
  const names = Array.from({ length: 1500 }, (_, n) => (Math.imul(n + 1, 2654435761) >>> 0).toString(36));
  const nodes = names.map((name, n) => ({ name: n ? name : "</script><b>", x: n % 40, y: Math.floor(n / 40) }));
  const edges = [{ from: nodes[0].name, to: names[1], cost: 7 }];
  await app.open();
  await app.load({
    version: 1,
    problem: { kind: "graph", nodes, edges, starts: [nodes[0].name], goals: [names[1]] },
    strategy: { kind: "ucs" },
  });
  await app.press("Go to the last step", "Share");
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
  const { bytes } = await app.download(app.button("Save as a web page"));

  const file = pathToFileURL(info.outputPath("lesson.html"));
  writeFileSync(file, bytes);
  allowedUrlPrefixes.splice(0, Infinity, file.href, "blob:", "data:");
  await page.goto(file.href);
  await expect(app.narration).toContainText("cost 7: </script><b>");
  await app.press("File");
  expect((await app.download(app.button("Save as a web page"))).bytes.equals(bytes), "a copy of a copy").toBe(true);
  await app.press("Examples", "Five cities: uniform-cost search");
  await app.openFile("lesson.html", bytes);
  await app.showAside("tables");
  await expect(app.table("OPEN")).toContainText("</script><b>");
});

test("the built single file makes no other request, and keeps work over a reload", async ({
  app,
  page,
  allowedUrlPrefixes,
}) => {
  const file = new URL("searchlab.html", DIST).href;
  allowedUrlPrefixes.splice(0, Infinity, file, "data:");
  await page.goto(`${file}#example=five-cities`);
  await app.choose("Goal", "D");
  await expect.poll(() => page.evaluate(() => history.state)).toContain('"goals": ["D"]');
  await page.reload();
  await expect(app.select("Goal")).toHaveValue("D");
});

test("Back and Forward go between what was opened, and playing adds no entry", async ({ app, page }) => {
  const countHistoryEntries = () => page.evaluate(() => history.length);
  await app.open("example=five-cities");
  const first = await countHistoryEntries();
  await app.choose("Goal", "D");
  await app.playToEnd();
  await expect.poll(() => page.evaluate(() => history.state)).toContain("step=4");
  expect(await countHistoryEntries()).toBe(first);
  await app.press("Examples", "Romania: A*");
  await expect(page).toHaveURL(/#example=romania$/);
  await page.goBack();
  await app.expectStep(4, 4);
  await expect(app.select("Goal")).toHaveValue("D");
  await page.goForward();
  await app.expectStep(0, 6);
  expect(await countHistoryEntries()).toBe(first + 1);
});

test("two tabs keep their own work, which survives them, and can be named", async ({ app, page, context, site }) => {
  await app.open("example=five-cities");
  const other = await openTab(context, site, "example=five-cities");
  await other.choose("Goal", "B");
  await app.choose("Goal", "D");
  await other.page.reload();
  await expect(other.select("Goal")).toHaveValue("B");
  await other.page.close();

  await app.press("Examples", "My setups (2)…");
  await app.fill("Name for the current setup", "<i>第三周");
  await expect(app.root.getByRole("list", { name: "Saved" })).toContainText("<i>第三周");
  await expectAccessible(page, "the library");
  await expect(findDrafts(app)).toHaveCount(1);
  await findDrafts(app).getByRole("button").first().click();
  await expect(app.select("Goal")).toHaveValue("B");
  await app.press("Examples", "My setups (2)…", "Delete <i>第三周", "Delete permanently: <i>第三周");
  await expect(app.root.getByRole("list", { name: "Saved" })).toBeHidden();
});

test("an edit survives a reload that comes before any timer", async ({ app, page }) => {
  await app.open("example=five-cities");
  await page.evaluate(() => (window.setTimeout = () => 0));
  await app.choose("Goal", "B");
  await page.reload();
  await expect(app.select("Goal")).toHaveValue("B");
});

test("with storage full and the clipboard blocked, the app reports it and continues", async ({ app, page }) => {
  await app.open("example=five-cities");
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
    document.execCommand = () => false;
  });
  await app.choose("Goal", "D");
  await expect(app.alert).toContainText("storage for this site is full");
  await app.press("Close", "Step table");
  await page.getByRole("group", { name: "Copy as" }).getByRole("button", { name: "CSV" }).click();
  await expect(app.field("Text")).toHaveValue(/OPEN/);
  await app.press("Copy");
  await expect(page.getByRole("dialog")).toContainText("press Ctrl+C");
  await expect(app.field("Text")).toBeFocused();
});

test("after a panic the scenario can be saved, and a reload restores it", async ({ app, page, pageErrors }) => {
  await app.open("example=five-cities");
  await app.choose("Goal", "D");
  await expect.poll(() => page.evaluate(() => history.state)).toContain('"goals": ["D"]');
  // Yew panics if the browser fails to create an element.
  await page.evaluate(() => (document.createElementNS = () => null.fails));
  await app.press("Tree");
  await expect(app.alert).toContainText(/Searchlab has stopped.*panicked/s);
  const { bytes } = await app.download(page.getByRole("link", { name: "Save setup" }));
  expect(await app.field("Your setup").inputValue()).toBe(bytes.toString());
  await app.press("Reload");
  await expect(app.select("Goal")).toHaveValue("D");
  expect(await page.evaluate((text) => window.searchlab.run(text), bytes.toString())).toMatchObject({ cost: 5 });
  pageErrors.length = 0;
});

test("a browser that lacks what the app needs gets a plain notice", async ({ page, site, pageErrors }) => {
  const notice = page.getByText("cannot run in this browser");
  // An old browser supports neither the script's syntax nor the style sheet's `@supports` condition.
  await page.route("**/searchlab.js*", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.goto(`${site}index.html?1`);
  await expect(notice).toBeHidden();
  const body = readFileSync(new URL("searchlab.css", DIST), "utf8").replaceAll("@supports", "@unknown");
  await page.route("**/searchlab.css*", (route) => route.fulfill({ contentType: "text/css", body }));
  await page.goto(`${site}index.html?2`);
  await expect(notice).toBeVisible();
  await page.unrouteAll();
  await page.addInitScript(() => delete window.DecompressionStream);
  await page.goto(`${site}index.html?3`);
  await expect(notice).toBeVisible();
  await expect(page.getByText("is loading")).toBeHidden();
  expect(pageErrors.splice(0)).toEqual([expect.stringContaining("DecompressionStream")]);
});

test.describe("on a small phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 740 } });
  test("the header's buttons keep to one row, and the dialogs fit", async ({ app, page }) => {
    await app.open("example=romania");
    const getButtonTop = async (name) => (await app.button(name).boundingBox()).y;
    expect(await getButtonTop("中文")).toBe(await getButtonTop("Examples"));
    for (const width of [600, 700, 760, 900, 1024, 360]) {
      await page.setViewportSize({ width, height: 740 });
      expect(await app.root.getByRole("banner").evaluate((header) => header.scrollWidth), `at ${width} px`).toBe(width);
    }
    for (const names of [["Share"], ["Embed"], ["Close", "File"], ["Save in this browser…"]]) {
      await app.press(...names);
      expect(await page.evaluate(findOverflowingElements), names.join()).toEqual([]);
    }
  });
});

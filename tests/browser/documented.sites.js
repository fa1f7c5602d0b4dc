// The manual's snippets in a real MkDocs site and a real reveal.js deck.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { getCenter } from "./app.js";
import { DIST, expect } from "./fixtures.js";
import { locateElementApp, locateFramedApp, readSnippet, test } from "./hosts.js";

test("a MkDocs site publishes the app and embeds it both ways", async ({ page, host }, info) => {
  const directory = pathToFileURL(info.outputPath("course/").replace(/\/?$/, "/"));
  const course = host.serveDirectory("/course/", new URL("site/", directory));
  const site = `${course}searchlab/`;
  mkdirSync(new URL("docs/", directory), { recursive: true });
  cpSync(DIST, new URL("docs/searchlab/", directory), { recursive: true });
  // The theme would fetch its highlighter from another site.
  writeFileSync(new URL("mkdocs.yml", directory), "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\n");
  writeFileSync(new URL("docs/index.md", directory), "# Course\n");
  writeFileSync(new URL("docs/week-3.md", directory), readSnippet("MkDocs", site));
  execFileSync(process.env.MKDOCS, ["build", "--quiet", "--strict"], { cwd: directory });

  await page.goto(`${course}week-3/`);
  const lab = locateElementApp(page, site);
  const frame = locateFramedApp(page, site);
  await lab.press("Setup", "Edit as text");
  // The theme's own keys for the previous page and for its search box.
  await lab.graphText.press("Control+End");
  await page.keyboard.type("\nE sp 1");
  await expect(lab.vertex("sp")).toBeAttached();
  await expect(page).toHaveURL(/week-3\/$/);
  await lab.press("Go to the last step");
  await expect(lab.narration).toContainText("cost 8");
  await frame.press("Go to the last step");
  await expect(frame.narration).toContainText("cost 418");
});

test("a reveal.js deck embeds it both ways, and shares the arrow keys", async ({ page, site, host }) => {
  const reveal = host.serveDirectory("/reveal/", new URL("node_modules/reveal.js/dist/", import.meta.url));
  await page.goto(
    host.page(`<link rel="stylesheet" href="${reveal}reveal.css"><link rel="stylesheet" href="${reveal}theme/serif.css">
      <div class="reveal"><div class="slides"><section>Search</section>${readSnippet("reveal.js", site)}</div></div>
      <script src="${reveal}reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`),
  );
  const readSlideIndex = () => page.evaluate(() => window.Reveal.getIndices().h);
  const frame = locateFramedApp(page, site);
  const lab = locateElementApp(page, site);
  await page.waitForFunction(() => window.Reveal.isReady());
  await page.keyboard.press("ArrowRight");
  await frame.expectStep(0, 6);
  // Playwright computes wrong pointer coordinates inside a scaled frame.
  await page.locator("iframe").click({ position: { x: 400, y: 490 } });
  await frame.pressKeys("ArrowRight", "ArrowRight");
  await frame.expectStep(2, 6);
  await page.mouse.click(5, 5);
  await page.keyboard.press("ArrowRight");
  await expect.poll(readSlideIndex).toBe(2);

  await lab.press("Step forward");
  await lab.pressKeys("ArrowRight", "ArrowRight", "ArrowLeft");
  await lab.expectStep(2, 5);
  expect(await readSlideIndex()).toBe(2);
  // The deck scales its slides, and a vertex must still follow the pointer.
  const from = await getCenter(lab.vertex("C"));
  await lab.drag(from, { x: from.x + 40, y: from.y + 30 });
  const to = await getCenter(lab.vertex("C"));
  expect(Math.hypot(to.x - from.x - 40, to.y - from.y - 30)).toBeLessThan(4);
  await page.mouse.click(5, 5);
  await page.keyboard.press("ArrowLeft");
  await expect(frame.button("Play")).toBeVisible();
});

// The app in host pages: frames, the element, and messages.
import { App, getCenter } from "./app.js";
import { expectAccessible } from "./checks.js";
import { DIST, expect } from "./fixtures.js";
import { locateElementApp, locateFramedApp, readManual, readSnippet, test } from "./hosts.js";
import { graph } from "./scenarios.js";

const GAP = '<div style="height: 3000px"></div>';
const HEAR = "<script>heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>";
const triangle = graph(
  [
    ["S", "A", 1],
    ["S", "G", 10],
    ["A", "G", 2],
  ],
  "S",
  "G",
);

const frame = (site, address, more = "") =>
  `<iframe src="${site}index.html#${address}" title="Lab" width="640" height="420" ${more}></iframe>`;

test("the two manuals have the same snippets", () => {
  const readCodeBlocks = (path) => readManual(path).match(/```.*?```/gs);
  expect(readCodeBlocks("zh/sharing.md")).toEqual(readCodeBlocks("sharing.md"));
});

test("the builder's code matches its preview, in a frame and as an element", async ({
  app,
  page,
  site,
  host,
}) => {
  await app.open("example=five-cities");
  await app.press("Share", "Embed");
  await page.getByRole("checkbox", { name: "Algorithm", exact: true }).uncheck();
  await page.getByRole("checkbox", { name: "Algorithm and heuristic" }).check();
  await app.fill("Initial step", "3");
  await app.choose("Theme", "dark");
  await app.choose("Language", "zh");
  const expectAsChosen = async (embed) => {
    await embed.expectStep(3, 5);
    await expect(embed.root.locator(".sl")).toHaveAttribute("data-theme", "dark");
    await expect(embed.root.locator(".sl-panels button")).toHaveText(["问题与算法", "表格"]);
  };
  await expectAsChosen(locateElementApp(page, site));
  await locateElementApp(page, site).root.locator(".sl-primary + button").click();
  await locateElementApp(page, site).expectStep(4, 5);
  await expect(page.locator("#sl-root > .sl > .sl-frame .sl-position")).toHaveText("0 / 5");
  await expectAccessible(page, "the builder");
  const iframe = await app.field("Embed code").inputValue();
  await app.press("Custom element");
  await page.goto(host.page(iframe + (await app.field("Embed code").inputValue())));
  await expectAsChosen(locateFramedApp(page, site));
  await expectAsChosen(locateElementApp(page, site));
});

test("the documented frame fits, leaves focus, wheel and history to its host, and opens in full", async ({
  page,
  context,
  site,
  host,
}) => {
  await page.goto(host.page(`<input aria-label="Notes" autofocus>${readSnippet("Embeds", site)}${GAP}`));
  const app = locateFramedApp(page, site);
  const entries = await page.evaluate(() => history.length);
  await app.expectStep(2, 6);
  await expect(page.getByLabel("Notes")).toBeFocused();
  for (const part of [app.map, app.button("Tables"), app.sentence, app.button("Play"), app.button("Open full app")])
    await expect(part).toBeInViewport();
  expect(await app.root.locator(".sl-frame").evaluate((frame) => frame.scrollHeight - frame.clientHeight)).toBe(0);

  await app.press("Setup");
  await expect(app.select("Goal")).toBeDisabled();
  await app.map.getByRole("button", { name: /^2 Sibiu/ }).press("Delete");
  await expect(app.alert).toContainText("The problem is locked");
  await app.choose("Algorithm", "greedy");
  await app.press("Step forward");
  const [tab] = await Promise.all([context.waitForEvent("page"), app.press("Open full app")]);
  await new App(tab, site).expectStep(1, 4);
  await expect(new App(tab, site).select("Goal")).toBeEnabled();

  const { x, y } = await getCenter(app.map);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("identical embeds keep their own changes over a reload", async ({ page, site, host, allowedUrlPrefixes }) => {
  await page.setViewportSize({ width: 1366, height: 1000 });
  const address = "example=five-cities&embed=1&panels=setup";
  const tag = `<search-lab address="${address}" height="400" style="width: 640px; float: left"></search-lab>`;
  const course = host.page(
    `${frame(site, address).repeat(2)}<script src="${site}searchlab.js"></script><div>${tag.repeat(2)}</div>`,
  );
  // Another origin of the same site. A private window, as here, gives a frame from another site no storage.
  allowedUrlPrefixes.push(host.origin.replace("localhost", "127.0.0.1"));
  await page.goto(course.replace("localhost", "127.0.0.1"));
  const apps = [
    locateFramedApp(page, site, "iframe >> nth=0"),
    locateFramedApp(page, site, "iframe >> nth=1"),
    locateElementApp(page, site, 0),
    locateElementApp(page, site, 1),
  ];
  const goals = ["B", "C", "D", "A"];
  for (const [index, app] of apps.entries()) await app.choose("Goal", goals[index]);
  await page.reload();
  for (const [index, app] of apps.entries()) await expect(app.select("Goal")).toHaveValue(goals[index]);
  await apps[0].press("Reset");
  await expect(apps[0].select("Goal")).toHaveValue("E");
});

test("in a sandbox it runs, says that it cannot save, and shows what it cannot download or open", async ({
  page,
  site,
  host,
  pageErrors,
}) => {
  await page.goto(host.page(frame(site, "example=five-cities&embed=1", 'sandbox="allow-scripts"')));
  const app = locateFramedApp(page, site);
  await app.press("Setup");
  await app.choose("Goal", "D");
  await expect(app.alert).toContainText("blocks storage");
  await app.press("Save as a file");
  await expect(app.field("Text")).toHaveValue(/"goals": \["D"\]/);
  await app.pressKeys("Escape");
  await app.press("Go to the last step", "Open full app");
  await expect(app.field("Text")).toHaveValue(/index\.html#s=1/);
  await expect(app.narration).toContainText("cost 5");
  expect(pageErrors.splice(0).filter((error) => !/sandbox/.test(error))).toEqual([]);
});

test("the page and the element run under the documented policy", async ({ page, host }) => {
  const headers = { "content-security-policy": readManual().match(/`(default-src.*?)`/)[1] };
  const site = host.serveDirectory("/strict/", DIST, headers);
  const app = new App(page, site);
  await app.open("example=romania&step=6");
  await expect(app.narration).toContainText("cost 418");
  await app.press("Share", "Embed");
  await locateElementApp(page, site).expectStep(6, 6);
  await page.goto(host.page(readSnippet("The element", site), headers));
  await locateElementApp(page, site).expectStep(2, 5);
  expect((await page.locator("search-lab").first().boundingBox()).height).toBe(420);
});

test("elements are isolated from each other and from their host", async ({ page, site, host }) => {
  await page.setViewportSize({ width: 800, height: 1100 });
  const style = "<style>body { font: italic 40px serif; letter-spacing: 9px } button, table { display: none }</style>";
  const tags = readSnippet("The element", site);
  await page.goto(host.page(`${style}<p class="sl-hint">Notes</p>${tags}${tags.split("\n")[0]}`));
  const one = locateElementApp(page, site, 0);
  const other = locateElementApp(page, site, 1);
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("keydown", ({ key }) => window.heard.push(key));
    addEventListener("searchlab:step", ({ detail }) => window.heard.push(detail.step));
  });
  await one.press("Step forward");
  await one.pressKeys("ArrowRight", "x");
  await one.expectStep(4, 5);
  await other.expectStep(0, 26);
  await expect(other.table("OPEN")).toBeHidden();
  await expect(one.sentence).toHaveCSS("letter-spacing", "normal");
  await expect(page.getByText("Notes")).toHaveCSS("font-size", "40px");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  expect(await page.evaluate(() => window.heard)).toEqual([3, 4, "x"]);
  await one.root.evaluate(async (lab, scenario) => {
    document.body.append(lab);
    await lab.load(scenario);
    await lab.seek(2);
    lab.previousElementSibling.previousElementSibling.remove();
  }, triangle);
  await locateElementApp(page, site).expectStep(2, 3);
});

test("the host drives a frame by messages, and no other window can", async ({ page, site, host }) => {
  await page.goto(host.page(`${HEAR}${readSnippet("Messages", site)}<iframe srcdoc="Advert" title="Advert"></iframe>`));
  const app = locateFramedApp(page, site, "#lab");
  await expect(page.locator("output")).toHaveText("3 of 6");
  let id = 0;
  const sendRequest = async (message) => {
    await page.evaluate((message) => frames[0].postMessage(message, "*"), { id: ++id, ...message });
    return (await page.waitForFunction((id) => window.heard.find((data) => data.id === id), id)).jsonValue();
  };
  const seek = { subject: "searchlab.seek", step: 1, id: "stranger" };
  await page.frames()[2].evaluate((seek) => parent.frames[0].postMessage(seek, "*"), seek);
  await page.frames()[1].evaluate((seek) => postMessage(seek, "*"), seek);
  await page.evaluate(() => [null, "text", { subject: 5 }].forEach((junk) => frames[0].postMessage(junk, "*")));
  expect(await sendRequest({ subject: "searchlab.position" })).toMatchObject({ step: 3, steps: 6, playing: false });
  expect((await sendRequest({ subject: "searchlab.load", scenario: { version: 1 } })).error).toContain("problem");
  expect((await sendRequest({ subject: "searchlab.fly" })).error).toContain("searchlab.seek");
  expect(await sendRequest({ subject: "searchlab.load", scenario: triangle })).toMatchObject({ step: 0, steps: 3 });
  expect(await sendRequest({ subject: "searchlab.play" })).toMatchObject({ playing: true });
  expect(await sendRequest({ subject: "searchlab.pause" })).toMatchObject({ playing: false });
  await app.showAside("tables");
  await expect(app.table("CLOSED")).toContainText("S");
  expect(await page.evaluate(() => window.heard.filter((data) => data.id === "stranger"))).toEqual([]);
});

test("an embed sets no timer outside the viewport, and plays inside it", async ({ page, site, host }) => {
  await page.addInitScript(() => {
    const set = setInterval;
    const clear = clearInterval;
    window.ticking = new Set();
    window.setInterval = (...values) => [...window.ticking.add(set(...values))].at(-1);
    window.clearInterval = (id) => (window.ticking.delete(id), clear(id));
  });
  await page.goto(
    host.page(
      `${GAP}<script src="${site}searchlab.js"></script><search-lab example="lecture-bfs" autoplay></search-lab>`,
    ),
  );
  const app = locateElementApp(page, site);
  const countTimers = () => page.evaluate(() => window.ticking.size);
  await expect(app.button("Pause")).toBeAttached();
  await expect.poll(countTimers).toBe(0);
  await app.root.scrollIntoViewIfNeeded();
  await expect(app.slider).not.toHaveValue("0");
  expect(await countTimers()).toBe(1);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(countTimers).toBe(0);
  await app.root.evaluate((lab, scenario) => lab.load(scenario), triangle);
});

test("on a phone it requests more height, and shows one panel at a time until it is resized", async ({
  page,
  site,
  host,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(host.page(HEAR + readSnippet("Embeds", site)));
  const app = locateFramedApp(page, site);
  await expect
    .poll(() => page.evaluate(() => window.heard))
    .toContainEqual({ subject: "lti.frameResize", height: 720 });
  await expect(app.table("OPEN")).toBeHidden();
  await app.press("Tables", "Step forward");
  await expect(app.table("OPEN")).toContainText("Pitesti");
  await expect(app.map).toBeHidden();
  await page.locator("iframe").evaluate((frame) => (frame.height = 720));
  for (const part of [app.map, app.table("OPEN"), app.button("Open full app")]) await expect(part).toBeInViewport();
});

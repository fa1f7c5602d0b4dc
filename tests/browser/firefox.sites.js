// A smoke test in the system's Firefox.
import { test } from "./firefox.js";
import { DIST, expect } from "./fixtures.js";
import { readManual, readSnippet } from "./hosts.js";

/** These selectors pierce shadow roots. */
async function findElement(within, selector) {
  await expect.poll(() => within.$(`pierce/${selector}`), selector).not.toBeNull();
  return within.$(`pierce/${selector}`);
}

async function press(within, label) {
  await (await findElement(within, `button[aria-label="${label}"]`)).click();
}

function expectText(within, selector, text) {
  return expect
    .poll(async () => (await findElement(within, selector)).evaluate((found) => found.textContent))
    .toContain(text);
}

async function expectSolutionCost(within, cost) {
  await findElement(within, ".sl-playback-controls");
  if (await within.$('pierce/button[aria-label="Playback options"]')) await press(within, "Playback options");
  await press(within, "Go to the last step");
  await expectText(within, ".sl-narration", `cost ${cost}`);
}

test("from a sub-path, work survives a reload and goes by link to the single file", async ({ tab, site }) => {
  await tab.goto(`${site}index.html#example=five-cities`);
  await (await findElement(tab, "select[aria-label=Goal]")).select("D");
  await tab.waitForFunction(() => history.state?.includes('"goals": ["D"]'));
  await tab.reload();
  await tab.locator("button::-p-text(Share)").click();
  const link = await (await findElement(tab, "textarea[aria-label=Link]")).evaluate((area) => area.value);
  await (await findElement(tab, "dialog .sl-tabs button:last-child")).click();
  await expectText(await findElement(tab, "search-lab"), ".sl-position", "0 / 4");
  await tab.goto(`${DIST.href}searchlab.html#${link.split("#")[1]}`);
  await expectSolutionCost(tab, 5);
});

test("from a directory of files, and under the documented policy", async ({ tab, host }) => {
  const strict = host.serveDirectory("/strict/", DIST, {
    "content-security-policy": readManual().match(/`(default-src.*?)`/)[1],
  });
  for (const site of [DIST.href, strict]) {
    await tab.goto(`${site}index.html#example=romania`);
    await expectSolutionCost(tab, 418);
  }
});

test("in a cross-origin frame, in a sandbox, and as an element", async ({ tab, site, host }) => {
  for (const sandbox of ["", 'sandbox="allow-scripts"']) {
    await tab.goto(host.page(readSnippet("Messages", site).replace("<iframe", `<iframe ${sandbox}`)));
    await expectText(tab, "output", "3 of 6");
    await expectSolutionCost(await (await findElement(tab, "iframe")).contentFrame(), 418);
  }
  await tab.goto(host.page(readSnippet("The element", site)));
  await expectSolutionCost(await findElement(tab, "search-lab"), 8);
});

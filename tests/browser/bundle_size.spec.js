// The download size of the page, and its content while the script loads.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DIST, expect, test } from "./fixtures.js";

// The size budget in docs/performance.md.
const MAX_KB = 2150;

test("the page with both languages stays within its size", () => {
  const sizes = ["index.html", "searchlab.js", "searchlab.css", "icon.svg"].map(
    (name) => gzipSync(readFileSync(new URL(name, DIST))).length,
  );
  expect(sizes.reduce((sum, bytes) => sum + bytes) / 1000).toBeLessThanOrEqual(MAX_KB);
});

test("the procedure can be read until the script arrives", async ({ app, page, site }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/searchlab.js*", (route) => held.then(() => route.continue()));
  await page.goto(`${site}index.html`, { waitUntil: "commit" });
  const steps = [
    page.getByText("Add the start node to OPEN"),
    page.getByText("把起始节点放入 OPEN 表。", { exact: true }),
  ];
  for (const step of steps) await expect(step).toBeInViewport();
  release();
  await expect(app.slider).toBeVisible();
  await expect(page.getByText("is loading")).toHaveCount(0);
});

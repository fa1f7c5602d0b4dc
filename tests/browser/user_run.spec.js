// A pasted trace in the views and in the page API. It needs no Python.
import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";

const romania = JSON.parse(readFileSync(new URL("../../static/examples/romania.json", import.meta.url), "utf8"));
const states = ["Arad", "Sibiu", "Rimnicu", "Fagaras"];
const scenario = { ...romania, strategy: { kind: "trace", states, reference: romania.strategy } };

test("a trace is reported, and drawn beside the reference's path", async ({ app, page }) => {
  await app.open("example=romania");
  const report = await page.evaluate((scenario) => window.searchlab.run(scenario), scenario);
  expect(report).toMatchObject({ expanded: states, cost: 450, comparison: { first_difference: 5 } });

  await page.evaluate((scenario) => window.searchlab.load(scenario).then(() => window.searchlab.seek(4)), scenario);
  await expect(app.root.locator(".sl-sentence")).toContainText("Line 4 of your trace expands Fagaras (f = 415).");
  await expect(app.root.locator(".sl-legend")).toContainText("your path, 450");
  await expect(app.root.locator(".sl-legend")).toContainText("optimal path, 418");
  await expect(app.root.locator(".sl-edge.sl-reference")).toHaveCount(3);
  await expect(app.root.locator(".sl-vertex:has(.sl-expected)")).toContainText("Pitesti");
});

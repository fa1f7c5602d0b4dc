// Every example, view and language is legible at four viewport sizes.
//
// By default a seeded sample is measured. LEGIBILITY=all measures every screen, and LEGIBILITY_SEED selects another
// sample.
import { createHash } from "node:crypto";
import { expectAccessible } from "./checks.js";
import { expect, test } from "./fixtures.js";
import { findLegibilityDefects, measureWholePictures } from "./legibility.js";
import { BUILTIN_EXAMPLE_NAMES, EXAMPLE_NAMES, LANGS, loadExample, ScreenNavigator, VIEWPORTS, VIEWS } from "./legibility_screens.js";

const IS_EXHAUSTIVE = process.env.LEGIBILITY === "all";
const SEED = process.env.LEGIBILITY_SEED ?? "1";
/** The number of combinations of example, view and language that are sampled at each viewport size. */
const SAMPLE_SIZE = 24;
/** Axe runs on one in this many combinations. */
const AXE_INTERVAL = 12;
const LECTURE_TREE = { nodeCount: 14, edgeCount: 13 };
const ROMANIA = loadExample("romania").problem;
const ROMANIA_MAP = { nodeCount: ROMANIA.nodes.length, edgeCount: ROMANIA.edges.length };

/** Returns `items` in a pseudorandom order that depends only on `SEED` and `salt`. */
function shuffleItems(items, salt) {
  const hashItem = (item) =>
    createHash("sha256")
      .update(JSON.stringify([SEED, salt, item]))
      .digest("hex");
  return items
    .map((item) => ({ item, hash: hashItem(item) }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ item }) => item);
}

const listScreens = (examples) =>
  examples.flatMap((example) => VIEWS.flatMap((view) => LANGS.map((lang) => ({ example, view, lang }))));

async function expectLegible(page, where) {
  expect.soft(await page.evaluate(findLegibilityDefects), where).toEqual([]);
}

/** Measures the first `limit` of `screens` whose view is available, and returns how many it measured. */
async function checkScreens(navigator, screens, limit) {
  let screenCount = 0;
  for (const screen of screens) {
    if (screenCount === limit) break;
    if (!(await navigator.showExample(screen))) continue;
    const where = `example=${screen.example}&view=${screen.view}&lang=${screen.lang}`;
    await navigator.visitSteps((step) => expectLegible(navigator.page, `${where}, ${step}`));
    if (screenCount++ % AXE_INTERVAL === 0) await expectAccessible(navigator.page, where);
  }
  return screenCount;
}

for (const viewport of VIEWPORTS) {
  const size = `${viewport.width}×${viewport.height}`;

  test.describe(`at ${size}`, () => {
    let navigator;
    test.beforeEach(async ({ page, site }) => {
      navigator = new ScreenNavigator(page, viewport);
      await navigator.load(site);
    });

    // Pictures that are not whole are exempt from most checks, so these must be whole.
    test("the lecture's tree and every map of Romania are whole and legible", async ({ page }) => {
      const expectWhole = async (pictures, where) =>
        expect.soft(await page.evaluate(measureWholePictures), `whole pictures of ${where}`).toEqual(pictures);
      for (const lang of LANGS) {
        for (const [example, view, picture] of [
          ["lecture-ordered", "tree", LECTURE_TREE],
          ["romania", "map", ROMANIA_MAP],
        ]) {
          await navigator.showExample({ example, view, lang });
          await expectWhole([picture], `${example}, ${lang}`);
          await navigator.visitSteps((step) => expectLegible(page, `${example}, ${lang}, ${step}`));
        }
        await navigator.showComparison(lang);
        await expectWhole(Array(4).fill(ROMANIA_MAP), `Compare, ${lang}`);
        await navigator.visitSteps((step) => expectLegible(page, `Compare, ${lang}, ${step}`));
        await navigator.showHomework(lang);
        await expectWhole([ROMANIA_MAP], `homework, ${lang}`);
        await expectLegible(page, `homework, ${lang}`);
      }
    });

    if (IS_EXHAUSTIVE) {
      for (const example of EXAMPLE_NAMES) {
        test(`every view of ${example} is legible`, async () => {
          expect(await checkScreens(navigator, listScreens([example]), Infinity)).toBeGreaterThanOrEqual(LANGS.length);
        });
      }
    } else {
      test(`a sample of the examples is legible, with seed ${SEED}`, async () => {
        const screens = shuffleItems(listScreens(BUILTIN_EXAMPLE_NAMES), size);
        expect(await checkScreens(navigator, screens, SAMPLE_SIZE)).toBe(SAMPLE_SIZE);
      });
    }
  });
}

test.describe("findLegibilityDefects", () => {
  const renderText = (x, y, text, attributes = "") => `<text x="${x}" y="${y}" ${attributes}>${text}</text>`;
  const renderNode = (id, x, y, text = id) =>
    `<g><circle data-node="${id}" cx="${x}" cy="${y}" r="20" fill="white" />${renderText(x, y + 5, text)}</g>`;
  const renderEdge = (nodeIds, path) => `<path data-edge="${nodeIds}" d="${path}" fill="none" stroke="gray" />`;
  const renderCanvas = (content, fit = "whole") =>
    `<div class="sl-canvas" data-fit="${fit}">
      <svg width="400" height="200" text-anchor="middle">${content}</svg>
    </div>`;
  const renderPositioned = (tag, x, y, text) =>
    `<${tag} style="position: absolute; left: ${x}px; top: ${y}px">${text}</${tag}>`;
  const renderExplore = (pictureHeight, overlay = "") =>
    `<div data-tab="explore">
      <div class="sl-pictures" style="height: ${pictureHeight}px"></div>
      <div class="sl-sentence">Expand A.</div>
      <div class="sl-playback-controls"><button class="sl-primary">Play</button></div>
      ${overlay}
    </div>`;
  const GRAPH = renderEdge("A B", "M50 50H250") + renderNode("A", 50, 50) + renderNode("B", 250, 50);
  const COST_LABEL = `<rect x="135" y="40" width="30" height="20" fill="white" />${renderText(150, 55, "75")}`;

  /** The description, the HTML and the expected kinds of defect of each page. */
  const PAGES = [
    ["a graph with a cost on an opaque background", renderCanvas(GRAPH + COST_LABEL), []],
    ["lines whose em boxes overlap", renderCanvas(renderText(50, 50, "ace") + renderText(50, 61, "ace")), []],
    ["circles whose boxes overlap", renderCanvas(renderNode("A", 50, 50) + renderNode("B", 82, 82)), []],
    ["a picture that is not whole", renderCanvas(renderNode("A", 0, 50) + renderNode("B", 5, 50), "part"), []],
    ["a vertical scroll container", `<div style="height: 10px; overflow-y: auto">A<br>B</div>`, []],
    ["text for screen readers", `A${renderPositioned("div", 0, 0, `<div style="clip-path: inset(50%)">B</div>`)}`, []],
    ["Explore within the viewport", renderExplore(300), []],
    ["SVG text over text", renderCanvas(renderText(50, 50, "Arad") + renderText(60, 54, "366")), ["overlapping text"]],
    ["HTML text over text", `Arad${renderPositioned("div", 10, 3, "366")}`, ["overlapping text"]],
    ["a label over another node", renderCanvas(GRAPH + renderText(50, 76, "Sibiu")), ["label over node"]],
    ["a name wider than its node", renderCanvas(renderNode("A", 90, 50, "Timisoara")), ["label across outline"]],
    ["a cost without a background", renderCanvas(GRAPH + renderText(150, 55, "75")), ["edge across label"]],
    [
      "a cost over another edge",
      renderCanvas(GRAPH + renderEdge("C D", "M155 10V90") + COST_LABEL),
      ["edge across label"],
    ],
    ["a node over a node", renderCanvas(renderNode("A", 50, 50) + renderNode("B", 82, 50)), ["overlapping nodes"]],
    ["a node outside its canvas", renderCanvas(renderNode("A", 12, 50)), ["clipped node"]],
    ["a label outside its canvas", renderCanvas(renderText(395, 50, "Neamt")), ["clipped text"]],
    ["text hidden by overflow", `<div style="width: 20px; overflow: hidden">Bucharest</div>`, ["clipped text"]],
    [
      "text with an ellipsis",
      `<div style="width: 50px; overflow: hidden; text-overflow: ellipsis">Bucharest</div>`,
      ["clipped text"],
    ],
    ["a narrow select", `<select style="width: 40px"><option>Bucharest</option></select>`, ["clipped text"]],
    ["a small font", `<div style="font-size: 11px">Arad</div>`, ["small text"]],
    ["scaled text", renderCanvas(renderText(50, 50, "Arad", `transform="scale(0.7)"`), "part"), ["small text"]],
    [
      "a button over a node",
      renderCanvas(GRAPH, "part") + renderPositioned("button", 55, 55, "+"),
      ["control over node"],
    ],
    [
      "the minimap over a node",
      `${renderCanvas(GRAPH, "part")}<div class="sl-minimap" style="position: absolute; inset: 0; height: 50px"></div>`,
      ["control over node"],
    ],
    ["an edge behind a node", renderCanvas(GRAPH + renderNode("C", 150, 65)), ["edge behind node"]],
    ["a wide page", `<div style="width: 2000px">A</div>`, ["horizontal scrolling"]],
    ["a wide list", `<div style="width: 20px; overflow: auto">Bucharest</div>`, ["horizontal scrolling"]],
    ["Play below the viewport", renderExplore(745), ["outside viewport"]],
    [
      "a bar over the sentence",
      renderExplore(300, `<div style="position: fixed; inset: 300px 0 auto; height: 18px"></div>`),
      ["outside viewport"],
    ],
  ];

  test("reports each kind of defect, and nothing on a legible page", async ({ page }) => {
    for (const [description, html, expectedKinds] of PAGES) {
      await page.setContent(`<!doctype html><body style="margin: 0; font: 14px/18px sans-serif">${html}`);
      const defects = await page.evaluate(findLegibilityDefects);
      const kinds = new Set(defects.map((defect) => defect.split(":")[0]));
      expect.soft([...kinds], `${description}: ${defects}`).toEqual(expectedKinds);
    }
  });
});

// Exports: the step table, images and print.
import { expect, test } from "./fixtures.js";
import { ODD_NAME, oddlyNamed } from "./scenarios.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const findTableButton = (app, group, format) => app.button(format, app.root.getByRole("group", { name: group }));

async function savePicture(app, item) {
  await app.press("Export or print the figure");
  return app.download(app.button(item));
}

function readSvg(page, bytes) {
  return page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml");
    return {
      invalidElements: [...svg.querySelectorAll("parsererror, b, script")].map((element) => element.outerHTML),
      texts: [...svg.querySelectorAll("text")].map((element) => element.textContent),
    };
  }, bytes.toString());
}

test("the step table has one row per iteration, and a click on a row seeks to its step", async ({ app }) => {
  await app.open("example=five-cities");
  await app.press("Step table");
  const rows = await app.rows("Step table");
  expect(rows).toHaveLength(6);
  expect(rows[3]).toMatch(/^3 \| B.* \| D\(5\) E\(9\) \| A.* C.* B/);
  await app.table("Step table").getByRole("rowheader", { name: "3" }).click();
  await app.expectStep(3, 5);
});

test("a step table with tall rows scrolls to its last row", async ({ app, page }) => {
  await app.open("example=lecture-bfs");
  await app.press("Step table");
  await app.table("Step table").getByRole("rowheader", { name: "0", exact: true }).hover();
  await page.mouse.wheel(0, 1e6);
  await expect(app.table("Step table").getByRole("row").last()).toBeInViewport();
});

for (const [format, extension, escaped] of [
  ["Markdown", "md", /\\<b|&lt;b/],
  ["CSV", "csv", /<b>&""/],
  ["LaTeX", "tex", /\\&.*\\_\\%/],
]) {
  test(`the step table is copied and saved as ${format}, with names as text`, async ({ app, page }) => {
    await app.open();
    await app.load(oddlyNamed);
    await app.press("Step table");
    await findTableButton(app, "Copy as", format).click();
    await expect(app.root.getByText(`${format} copied`)).toBeVisible();
    const { name, bytes } = await app.download(findTableButton(app, "Save as", format));
    const saved = new TextDecoder().decode(bytes);
    expect(name.split(".").at(-1)).toBe(extension);
    expect(saved).toMatch(/Step.*Popped.*OPEN.*CLOSED/);
    expect(saved).toMatch(escaped);
    expect(saved, "no cell begins a formula").not.toMatch(/(^|,)"?=/m);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(saved);
  });
}

test("the map and the tree are saved as SVG, with names as text", async ({ app, page }) => {
  await app.open();
  await app.load(oddlyNamed);
  await app.press("Both", "Go to the last step");
  for (const subject of ["map", "tree"]) {
    const { invalidElements, texts } = await readSvg(
      page,
      (await savePicture(app, `Save the ${subject} as SVG`)).bytes,
    );
    expect(invalidElements).toEqual([]);
    expect(texts).toContain(ODD_NAME);
  }
});

test("the 47 nodes of the breadth-first tree are saved as one figure, light in any theme", async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await app.open("example=lecture-bfs&step=26");
  const { texts } = await readSvg(page, (await savePicture(app, "Save the tree as SVG")).bytes);
  expect(texts.filter((text) => /^(d|depth)\s\d$/.test(text))).toHaveLength(47);

  const { name, bytes } = await savePicture(app, "Save the tree as PNG");
  expect(name).toBe("lecture-bfs-tree-26.png");
  const { width, corner, ink } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    let dark = 0;
    for (let red = 0; red < data.length; red += 4) dark += Number(data[red] < 100);
    return { width: image.width, corner: [...data.slice(0, 4)], ink: dark / (data.length / 4) };
  }, bytes.toString("base64"));
  expect(width).toBeGreaterThanOrEqual(1920);
  expect(Math.min(...corner)).toBeGreaterThan(240);
  expect(ink).toBeGreaterThan(0.005);
  expect(ink).toBeLessThan(0.2);
});

test("a printed page has the whole figure and the tables, and no controls", async ({ app, page }) => {
  await app.open("example=lecture-bfs&step=26");
  let printed;
  const seen = new Promise((resolve) => (printed = resolve));
  await page.exposeFunction("printed", printed);
  await page.evaluate(() => {
    window.print = () => window.printed(document.querySelectorAll(".sl-figure .sl-card").length);
  });
  await app.press("Export or print the figure", "Print this step");
  expect(await seen).toBe(47);
  await page.emulateMedia({ media: "print" });
  for (const hidden of [app.button("Play"), app.button("Examples"), app.setup]) await expect(hidden).toBeHidden();
  for (const shown of [app.sentence, app.table("OPEN"), app.table("CLOSED")]) await expect(shown).toBeVisible();
});

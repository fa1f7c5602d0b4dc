// Other programs' files: opened, dropped and pasted, previewed, and written out again.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expectAccessible } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";

const resolveSharedPath = (name) => fileURLToPath(new URL(`../../../shared/${name}`, import.meta.url));
const createFile = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

async function chooseImportFiles(app, ...files) {
  await app.root.locator("header input[type=file]").setInputFiles(files);
  return app.root.getByRole("dialog");
}

async function acceptImport(app, dialog, ends = {}) {
  for (const [name, vertex] of Object.entries(ends)) {
    const control = dialog.getByLabel(name, { exact: true });
    if (await control.evaluate((element) => element.tagName === "SELECT")) await control.selectOption(vertex);
    else await control.fill(vertex).then(() => control.press("Enter"));
    await expect(dialog.locator("[aria-busy=false]")).toBeVisible();
  }
  await app.button("Open", dialog).click();
  await expect(dialog).toBeHidden();
}

async function expectCost(app, cost) {
  await expect(async () => {
    await app.seek(1e9);
    await expect(app.narration).toContainText(`cost ${cost}:`, { timeout: 100 });
  }).toPass();
}

test("each sample opens to its known shortest path", async ({ app }) => {
  test.skip(!existsSync(resolveSharedPath("samples")), "../shared/samples is absent");
  await app.open();
  for (const [names, ends, cost] of [
    [["samples/edgelist-kassel-h.txt", "samples/edgelist-kassel.txt"], { Start: "Bremen" }, 297],
    [["samples/adjlist-romania.csv"], { Start: "Arad" }, 418],
    [["samples/matrix-romania.csv"], { Start: "Timisoara", Goal: "Bucharest" }, 536],
    [["samples/cities.dot"], { Start: "Buffalo", Goal: "New York" }, 414],
    [["samples/aispace-tree.xml"], {}, 28.5],
    [["data/burma14.tsp"], {}, 3323],
    [["data/arena.map"], { Start: "1,12", Goal: "1,10" }, 2],
    [["data/OL.cnode.txt", "data/OL.cedge.txt"], { Start: "0", Goal: "6104" }, 7586.521572],
  ]) {
    await acceptImport(app, await chooseImportFiles(app, ...names.map(resolveSharedPath)), ends);
    await expectCost(app, cost);
  }
});

test("pasted cells are previewed, made undirected, opened and undone", async ({ app, page, context }) => {
  await app.open("example=romania");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() =>
    navigator.clipboard.writeText("\tA\tB\t<i>C\r\nA\t0\t3\t0\r\nB\t3\t0\t4\r\n<i>C\t0\t0\t0\r\n"),
  );
  await app.pressKeys("ControlOrMeta+v");
  const dialog = app.root.getByRole("dialog", { name: "Import a problem" });
  await expect(dialog).toContainText("One node pair is asymmetric, so its edges are directed: B → <i>C 4");
  await expectAccessible(page, "the dialog");
  await dialog.getByRole("checkbox", { name: /^Make every edge undirected/ }).check();
  await acceptImport(app, dialog, { Start: "<i>C", Goal: "A" });
  await expectCost(app, 7);
  await app.press("Undo");
  await expect(app.select("Start")).toHaveValue("Arad");
});

test("a dropped table of h values is added to the current graph", async ({ app, page }) => {
  await app.open("example=five-cities");
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["城市,启发值\nA,7\nB,4\nC,5\nE,0\nZ,1"], "h.csv"));
    return data;
  });
  await app.map.dispatchEvent("drop", { dataTransfer });
  const dialog = app.root.getByRole("dialog");
  await expect(dialog).toContainText(/was skipped: Z.*so h\s=\s0 is used: D/);
  await app.button("Add to graph", dialog).click();
  await expect(app.sentence).toContainText(/f\s=\s7/);
});

test("GBK is never shown garbled, and UTF-16 and a workbook need no guessing", async ({ app }) => {
  await app.open();
  let dialog = await chooseImportFiles(
    app,
    createFile("gbk.csv", Buffer.from("b1b1bea92cccecbdf22c3132300d0a", "hex")),
  );
  await expect(dialog).toContainText("Line 1: The file is not Unicode text");
  await expect(dialog.getByRole("textbox")).toHaveCount(0);
  await dialog.getByLabel("Encoding").selectOption("gbk");
  await acceptImport(app, dialog, { Start: "北京", Goal: "天津" });
  await expectCost(app, 120);

  dialog = await chooseImportFiles(
    app,
    createFile("excel.txt", Buffer.from("\uFEFFIas\u0326i\t天津\t2,5\r\n", "utf16le")),
  );
  await acceptImport(app, dialog, { Start: "Iași", Goal: "天津" });
  await expectCost(app, 2.5);
  await expect(await chooseImportFiles(app, createFile("roads.xlsx", "PK\x03\x04xl/workbook.xml"))).toContainText(
    "Copy its cells and paste them",
  );
});

test("an exported graph opens again", async ({ app, page }) => {
  await app.open("example=romania");
  await app.press("Export…", "CSV");
  await expectAccessible(page, "the dialog");
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Save as a file")]);
  await app.pressKeys("Escape");
  await app.choose("Start", "Sibiu");
  await acceptImport(
    app,
    await chooseImportFiles(app, createFile(download.suggestedFilename(), readFileSync(await download.path()))),
  );
  await expectCost(app, 418);
});

test("a large map opens behind a notice, is painted, and has its names once they can be read", async ({
  app,
  page,
}) => {
  await app.open();
  const edges = Array.from(
    { length: 10_000 },
    (_, vertex) => `c${vertex} c${vertex + 100} 1\n${vertex % 100 < 99 ? `c${vertex} c${vertex + 1} 1\n` : ""}`,
  );
  // The notice may last only one frame, which polling would miss.
  await page.evaluate(() => {
    const recordNotice = () => (window.sawNotice ||= document.body.textContent.includes("Processing a large graph"));
    new MutationObserver(recordNotice).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await acceptImport(app, await chooseImportFiles(app, createFile("grid.txt", edges.join(""))), {
    Start: "c0",
    Goal: "c5050",
  });
  expect(await page.evaluate(() => window.sawNotice)).toBe(true);
  const readColours = () =>
    app.map.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return [...new Set(new Uint32Array(data.buffer))];
    });
  const SOLUTION = 0xff436c14;
  expect(await readColours()).not.toContain(SOLUTION);
  await expectCost(app, 100);
  await expect.poll(readColours).toContain(SOLUTION);
  await expect(app.map.locator(".sl-vertex")).toHaveCount(2);
  for (let turn = 0; turn < 9; turn++) await app.press("Zoom in");
  await expect(app.map.locator("canvas")).toHaveCount(0);
  await expect(app.map.getByText("c5050", { exact: true })).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a graph is typed into the preview", async ({ app, page }) => {
    await app.open("example=romania");
    await app.press("Setup", "Import…");
    const dialog = app.root.getByRole("dialog");
    await dialog.getByRole("textbox").fill("A B 3\nB C x");
    await expect(dialog.getByRole("alert")).toContainText("Line 2: “x” is not a number");
    await dialog.getByRole("textbox").fill("A B 3\nB C 4");
    expect(await dialog.evaluate((element) => element.scrollWidth <= element.clientWidth)).toBe(true);
    await expectAccessible(page, "the dialog");
    await acceptImport(app, dialog, { Start: "A", Goal: "C" });
    await expectCost(app, 7);
  });
});

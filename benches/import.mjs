// Benchmarks importing a file against one a tenth of its size, and rendering large graphs on the built page.
/* global wasm_bindgen */
import { existsSync, readFileSync } from "node:fs";
import { evaluateInFreshPage, printTable } from "./engine.mjs";
import { edgeList, FORMATS } from "./import/files.mjs";
import { createMainThreadTimer, openPage } from "./page.mjs";

const OLDENBURG = ["OL.cedge.txt", "OL.cnode.txt"].map((name) => new URL(`../../shared/data/${name}`, import.meta.url));
const ROUNDS = 4;
const FRAMES = 30;

/** Returns the memory that the first import of `text` needs, and the minimum time of `rounds` imports. */
function timeImport({ text, rounds, layout }) {
  const before = window.memory.buffer.byteLength;
  const first = new wasm_bindgen.ImportBenchmark(text);
  const work = layout ? () => first.compute_layout() : () => new wasm_bindgen.ImportBenchmark(text).free();
  if (layout) work();
  const megabytes = (window.memory.buffer.byteLength - before) / 1e6;
  return { megabytes, size: first.size(), ms: Math.min(...Array.from({ length: rounds }, () => window.measureCall(work).ms)) };
}

async function measureScaling(browser, [name, size, write, layout]) {
  const [smallText, text] = [write(size / 10), write(size)];
  const small = await evaluateInFreshPage(browser, timeImport, { text: smallText, rounds: 4 * ROUNDS, layout });
  const large = await evaluateInFreshPage(browser, timeImport, { text, rounds: ROUNDS, layout });
  if (large.size < 9 * small.size) throw new Error(`${name}: ${large.size} is not ten times ${small.size}`);
  const ratio = (key) => `${(large[key] / small[key]).toFixed(1)}×`;
  return [name, (text.length / 1e6).toFixed(1), large.ms.toFixed(0), ratio("ms"), large.megabytes.toFixed(0), ratio("megabytes")];
}

/** Returns the main-thread time to preview and open `files`, and that of a step, a pan frame and a zoom frame. */
async function measureOnPage(browser, [name, files, start, goal]) {
  const page = await openPage(browser, "example=romania");
  page.setDefaultTimeout(120_000);
  const timeMainThread = await createMainThreadTimer(page);
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  const cost = (action) => timeMainThread(() => action().then(frame));
  const measureFrames = async (action) => {
    const costs = [];
    for (let frameIndex = 1; frameIndex <= FRAMES; frameIndex++) costs.push(await cost(() => action(frameIndex)));
    costs.sort((a, b) => a - b);
    return `${costs[FRAMES / 2].toFixed(0)} (${costs.at(-1).toFixed(0)})`;
  };
  const openTimes = ["", ""];
  if (files) {
    const dialog = page.getByRole("dialog");
    openTimes[0] = await cost(() => page.locator("header input[type=file]").setInputFiles(files).then(() => dialog.waitFor()));
    for (const [end, vertex] of Object.entries({ Start: start, Goal: goal })) {
      await dialog.getByRole("textbox", { name: end, exact: true }).fill(vertex);
      await page.keyboard.press("Enter");
      await frame();
      await dialog.locator("[aria-busy=false]").waitFor();
    }
    openTimes[1] = await cost(() => dialog.getByRole("button", { name: "Open", exact: true }).click().then(() => page.locator("canvas").waitFor()));
    await page.locator("progress").waitFor({ state: "detached" });
    await page.waitForTimeout(1000);
  }
  await page.emulateMedia({ reducedMotion: "reduce" });
  const steps = Number(await page.locator(".sl-scrubber input").getAttribute("max"));
  const step = await measureFrames((frameIndex) => page.evaluate((to) => window.searchlab.seek(to), Math.floor(steps / 2) + (frameIndex % 3)));
  await page.mouse.move(300, 480);
  await page.mouse.down();
  const pan = await measureFrames((frameIndex) => page.mouse.move(300 + 2 * frameIndex, 480 - frameIndex));
  await page.mouse.up();
  await page.mouse.move(660, 360);
  const zoom = await measureFrames(() => page.mouse.wheel(0, -100));
  await page.close();
  return [name, ...openTimes.map((ms) => ms && ms.toFixed(0)), step, pan, zoom];
}

export default async function (browser) {
  const formats = [...FORMATS, ["Layout of that edge list", 200_000, edgeList, true]];
  await printTable(["Format", "File, MB", "Time, ms", "Against a tenth", "Memory, MB", "Against a tenth"], formats, (format) => measureScaling(browser, format));
  const file = (name, buffer) => ({ name, mimeType: "text/plain", buffer });
  const maps = [["Romania"], ["A grid of 200,000", [file("grid.txt", Buffer.from(edgeList(200_000)))], "c000000", "c150000"]];
  if (OLDENBURG.every(existsSync)) maps.splice(1, 0, ["Oldenburg", OLDENBURG.map((url, index) => file(`${index}.txt`, readFileSync(url))), "0", "6104"]);
  else console.log("\nOldenburg is skipped: ../shared/data is absent.");
  const frames = ["Step", "Pan", "Zoom"].map((action) => `${action}, ms (worst)`);
  await printTable(["Map", "Preview, ms", "Open, ms", ...frames], maps, (map) => measureOnPage(browser, map));
}

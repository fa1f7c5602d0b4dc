// Benchmarks the built page on small and large runs: seeking, panning, DOM nodes, memory and stalls.
import { App } from "../tests/browser/app.js";
import { toggleViewOption } from "../tests/browser/view_options.js";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const SEEKS = 40;
const PAN_FRAMES = 60;

const puzzle = (start, goal, strategy, rest) => ({ version: 1, problem: { kind: "puzzle", start, goal }, strategy, ...rest });
const eightPuzzle = (kind, rest) => puzzle("2 8 3/1 6 4/0 5 7", "1 2 3/8 0 4/7 6 5", { kind }, rest);
const fifteenPuzzle = puzzle(
  "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3",
  "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15",
  { kind: "astar", heuristic: "manhattan" },
  { max_selected: 1_000_000 },
);
const RUNS = [
  ["100 steps of BFS", eightPuzzle("bfs", { max_selected: 100 }), 100],
  ["8-puzzle BFS, all states", eightPuzzle("bfs"), 181_440],
  ["8-puzzle DFS, all states", eightPuzzle("dfs"), 181_440],
  ["15-puzzle A*, a million", fifteenPuzzle, 1_000_000],
];

/** The app's wasm is instantiated after that of the xz decoder, so `wasmMemory` ends up as the app's. */
function exposeWasmMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    window.wasmMemory = (result.instance ?? result).exports.memory;
    return result;
  };
}

export async function openPage(browser, fragment = "") {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en" });
  await page.addInitScript(exposeWasmMemory);
  await page.goto(`${PAGE}#${fragment}`);
  await page.waitForFunction(() => window.searchlab);
  return page;
}

/** Returns a function that measures the main-thread time of an action on `page`: script, style, layout and paint. */
export async function createMainThreadTimer(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const readTaskDuration = async () => (await devtools.send("Performance.getMetrics")).metrics.find((m) => m.name === "TaskDuration").value * 1000;
  return async (action) => {
    const before = await readTaskDuration();
    await action();
    return (await readTaskDuration()) - before;
  };
}

/** Loads `scenario`, and returns the search time and the longest interval in which the main thread was blocked. */
async function load(scenario) {
  let last = performance.now();
  let stall = 0;
  const probe = setInterval(() => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  });
  const start = performance.now();
  await window.searchlab.load(scenario);
  clearInterval(probe);
  return { search: performance.now() - start, stall };
}

async function measure(browser, [name, scenario, steps], view) {
  const page = await openPage(browser);
  const { search, stall } = await page.evaluate(load, scenario);
  await page.evaluate((step) => window.searchlab.seek(step), steps);
  const app = new App(page);
  if (view === "Overview") await toggleViewOption(app, view);
  else if (view !== "Tree") await app.press(view);

  const cost = await createMainThreadTimer(page);
  const seeks = [];
  let nodes = 0;
  for (let i = 1; i <= SEEKS; i++) {
    // The steps are spread over the run. Each counts with the minimum of three seeks.
    const step = Math.ceil((steps * (((i * 17) % SEEKS) + 1)) / SEEKS);
    const samples = [];
    for (let repetition = 0; repetition < 3; repetition++) {
      await page.evaluate((to) => window.searchlab.seek(to), Math.floor(step / 2));
      samples.push(await cost(() => page.evaluate((to) => window.searchlab.seek(to), step)));
    }
    seeks.push(Math.min(...samples));
    nodes = Math.max(nodes, await page.evaluate(() => document.querySelectorAll("*").length));
  }
  seeks.sort((a, b) => a - b);

  let pan;
  if (view === "Tree") {
    await page.mouse.move(640, 300);
    await page.mouse.down();
    pan = await cost(async () => {
      for (let frame = 1; frame <= PAN_FRAMES; frame++) {
        await page.mouse.move(640 + 120 * Math.sin(frame / 6), 300 + 80 * Math.cos(frame / 6));
        await page.evaluate(() => new Promise(requestAnimationFrame));
      }
    });
    pan /= PAN_FRAMES;
  }
  const memory = await page.evaluate(() => window.wasmMemory.buffer.byteLength / 1e6);
  await page.close();
  return { name, search, stall, median: seeks[SEEKS / 2], worst: seeks[SEEKS - 1], pan, nodes, memory };
}

export default async function (browser) {
  console.log("\n| Run | View | Search, ms | Stall, ms | Seek, ms | Worst seek, ms | Pan frame, ms | DOM nodes | Memory, MB |");
  console.log("| --- | --- | --: | --: | --: | --: | --: | --: | --: |");
  for (const view of ["Tree", "Overview", "Step table"]) {
    let small;
    for (const run of RUNS) {
      const row = await measure(browser, run, view);
      small ??= row;
      const formatWithRatio = (key) => (row[key] === undefined ? "" : `${row[key].toFixed(1)} (${(row[key] / small[key]).toFixed(1)}×)`);
      const cells = [row.name.replace("*", "\\*"), view, row.search.toFixed(0), row.stall.toFixed(0)];
      console.log(`| ${[...cells, ...["median", "worst", "pan"].map(formatWithRatio), row.nodes, row.memory.toFixed(0)].join(" | ")} |`);
    }
  }
}

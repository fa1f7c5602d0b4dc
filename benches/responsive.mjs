// Benchmarks the responsiveness of the built page: during background work, on Stop, on edits, idle, and after long use.
import { printTable } from "./engine.mjs";
import { eightPuzzle, unsolvableFifteenPuzzle, hardFifteenPuzzle, scenario } from "./engine/workloads.mjs";
import { createMainThreadTimer, openPage } from "./page.mjs";

const REPETITIONS = 3;
const FRAMES = 40;
const EDITS = 1000;

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
const button = (page, name) => page.getByRole("button", { name, exact: true });
const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));
const load = (text) => (page) => page.evaluate((text) => void window.searchlab.load(text), text);
const navigate = (fragment) => (page) => page.evaluate((fragment) => (location.hash = fragment), fragment);

/** Each entry is a name and a function that starts the work. */
const WORK = [
  ["15-puzzle A*", load(scenario(unsolvableFifteenPuzzle, { kind: "astar", heuristic: "manhattan" }))],
  ["15-puzzle IDA*", load(scenario(hardFifteenPuzzle, { kind: "ida_star", heuristic: "manhattan" }))],
  ["8-puzzle DFS, all states", load(scenario(eightPuzzle, { kind: "dfs" }))],
  ["Heuristic check", navigate("example=lecture-ordered&tab=heuristics")],
  ["All algorithms", navigate("example=better-informed&tab=compare&part=survey")],
];

/** Records the longest wait for a timer, which may span several tasks, and counts the tasks of over 50 ms. */
function watchStalls() {
  const { port1, port2 } = new MessageChannel();
  let last = performance.now();
  [window.stall, window.longTasks] = [0, 0];
  new PerformanceObserver((list) => (window.longTasks += list.getEntries().length)).observe({ type: "longtask" });
  port1.onmessage = () => {
    window.stall = Math.max(window.stall, performance.now() - last);
    last = performance.now();
    setTimeout(() => port2.postMessage(0));
  };
  port2.postMessage(0);
}

/** Returns the time from a click on Stop to the first frame without it, or null if the work has finished. */
async function measureStop() {
  const find = () => [...document.querySelectorAll("button")].find((button) => button.textContent === "Stop");
  if (!find()) return null;
  const start = performance.now();
  find().click();
  do await new Promise(requestAnimationFrame);
  while (find());
  return performance.now() - start;
}

async function measureBackgroundWork(browser, [name, startWork]) {
  const [stalls, longTasks, stops] = [[], [], []];
  while (stalls.length < REPETITIONS) {
    const page = await openPage(browser);
    // Excludes start-up from the measurement.
    await page.waitForTimeout(1000);
    await page.evaluate(watchStalls);
    await startWork(page);
    await page.waitForTimeout(600);
    stalls.push(await page.evaluate(() => window.stall));
    longTasks.push(await page.evaluate(() => window.longTasks));
    stops.push(await page.evaluate(measureStop));
    await page.close();
  }
  const stopped = stops.filter((ms) => ms !== null);
  return [name, longTasks.join(", "), median(stalls).toFixed(0), stopped.length > 0 ? median(stopped).toFixed(0) : ""];
}

/** Each entry is a name, a URL fragment, and a setup that returns a function that makes the edit with a given index. */
const EDITING = [
  ["Slide a tile", "example=lecture-ordered", async (page) => {
    const tile = page.getByRole("group", { name: "Start", exact: true }).getByRole("button", { name: "Tile 5," });
    const { x, y, width, height } = await tile.boundingBox();
    return (index) => page.mouse.click(x + width / 2 - (index % 2) * width, y + height / 2);
  }],
  ["Drag a city of Romania", "example=romania&step=99", async (page) => {
    const city = page.getByRole("application", { name: /^Graph\./ }).getByRole("button").filter({ has: page.getByText("Sibiu", { exact: true }) });
    const { x, y, width, height } = await city.locator("[data-node]").boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    return (index) => page.mouse.move(x + 30 * Math.sin(index / 3), y + 30 * Math.cos(index / 3));
  }],
];

async function measureEdits(browser, [name, fragment, prepare]) {
  const page = await openPage(browser, fragment);
  const [cost, edit] = [await createMainThreadTimer(page), await prepare(page)];
  const times = [];
  while (times.length < FRAMES) times.push(await cost(() => edit(times.length).then(() => nextFrame(page))));
  await page.mouse.up();
  if (await button(page, "Undo").isDisabled()) throw new Error(`${name}: nothing was edited`);
  await page.close();
  return [name, median(times).toFixed(1), Math.max(...times).toFixed(1)];
}

async function measureIdle(browser, [name, fragment]) {
  const page = await openPage(browser, fragment);
  const cost = await createMainThreadTimer(page);
  await page.waitForTimeout(1500);
  const busy = await cost(() => page.waitForTimeout(3000));
  await page.close();
  return [name, (busy / 3).toFixed(2)];
}

/** Each edit starts a new search. */
async function measureMemoryGrowth(browser) {
  const page = await openPage(browser, "example=lecture-bfs");
  const devtools = await page.context().newCDPSession(page);
  const shuffle = await button(page, "Shuffle").elementHandle();
  await printTable(["Shuffles", "Wasm memory, MB", "Script heap, MB"], [1, 2, 3, 4], async (quarter) => {
    await shuffle.evaluate(async (button, times) => {
      for (let done = 0; done < times; done++) {
        button.click();
        do await new Promise(requestAnimationFrame);
        while (document.querySelector("progress"));
      }
    }, EDITS / 4);
    await devtools.send("HeapProfiler.collectGarbage");
    const sizes = [await page.evaluate(() => window.wasmMemory.buffer.byteLength), (await devtools.send("Runtime.getHeapUsage")).usedSize];
    return [`${(quarter * EDITS) / 4}`, ...sizes.map((bytes) => (bytes / 1e6).toFixed(1))];
  });
  await page.close();
}

export default async function (browser) {
  await printTable(["Work", "Tasks over 50 ms", "Longest stall, ms", "Stop, ms"], WORK, (item) => measureBackgroundWork(browser, item));
  await printTable(["Edit", "Median, ms", "Worst, ms"], EDITING, (item) => measureEdits(browser, item));
  const idle = [["The page", "example=romania&step=3"], ["An embed", "example=romania&step=3&embed=1"]];
  await printTable(["Idle", "Busy, ms per second"], idle, (item) => measureIdle(browser, item));
  await measureMemoryGrowth(browser);
}

// Benchmarks the engine in wasm: against the pathfinding crate, and alone on long runs.
/* global wasm_bindgen */
import { readFileSync } from "node:fs";
import { workloads, longRuns } from "./engine/workloads.mjs";

const FRESH_PAGES = 3;
const WARM_ROUNDS = 8;

/** Instantiates the `profile` build of the benchmark module in `page`, as `window[name]`. */
async function installModule(page, profile, name) {
  const readBuildFile = (file) => readFileSync(new URL(`../target/bench/${profile}/${file}`, import.meta.url));
  await page.evaluate(`${readBuildFile("engine-bench.js")}; void (window.${name} = wasm_bindgen);`);
  await page.evaluate(
    ([name, base64]) => {
      const module = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      const { memory } = window[name].initSync({ module });
      window.memory ??= memory;
    },
    [name, readBuildFile("engine-bench_bg.wasm").toString("base64")],
  );
}

/** Returns `measure(input)`, evaluated in a new page. A page has its own process, so its code is cold and its memory empty. */
export async function evaluateInFreshPage(browser, measure, input, { withBaseline = false } = {}) {
  const page = await browser.newPage();
  await installModule(page, "release", "wasm_bindgen");
  if (withBaseline) await installModule(page, "baseline", "baseline");
  await page.evaluate(() => {
    window.measureCall = (work) => {
      const start = performance.now();
      return { result: work(), ms: performance.now() - start };
    };
  });
  const result = await page.evaluate(measure, input);
  await page.close();
  return result;
}

function timeSolvers({ scenario, queries, schedule }) {
  const [engine, baseline] = [wasm_bindgen, window.baseline].map(({ Workload }) => new Workload(scenario, queries));
  return schedule.map((usesEngine) => ({ usesEngine, ...window.measureCall(() => (usesEngine ? engine : baseline).run(usesEngine).join()) }));
}

async function measureWorkload(browser, [name, scenario, queries]) {
  const pages = [];
  for (let page = 0; page < 2 * FRESH_PAGES; page++) {
    const schedule = Array.from({ length: 2 * WARM_ROUNDS }, (_, index) => (page + index) % 2 === 0);
    pages.push(await evaluateInFreshPage(browser, timeSolvers, { scenario, queries, schedule }, { withBaseline: true }));
  }
  if (new Set(pages.flat().map(({ result }) => result)).size !== 1) throw new Error(`${name}: the costs disagree`);
  const formatColumns = (calls) => {
    const minimum = (expected) => Math.min(...calls.filter(({ usesEngine }) => usesEngine === expected).map(({ ms }) => ms));
    return [minimum(true).toFixed(1), minimum(false).toFixed(1), `${(minimum(false) / minimum(true)).toFixed(1)}×`];
  };
  return [name, ...formatColumns(pages.flat()), ...formatColumns(pages.map(([first]) => first))];
}

function runAndRead(scenario) {
  const run = new wasm_bindgen.LongRun(scenario);
  const slices = [];
  do slices.push(window.measureCall(() => run.advance()));
  while (slices.at(-1).result);
  const megabytes = window.memory.buffer.byteLength / 1e6;
  const steps = [0.1, 0.3, 0.5, 0.7, 0.9, 1].map((fraction) => Math.floor(run.step_count() * fraction));
  const read = (work) => steps.map((step) => Math.min(...[1, 2, 3].map(() => window.measureCall(() => work(step)).ms)));
  return {
    megabytes,
    successors: run.successor_count(),
    slices: slices.map(({ ms }) => ms),
    top: read((step) => run.read_open_rows(step, 0)),
    deep: read((step) => run.read_open_rows(step, 0.6)),
    // Each sample reads 20 steps, because the timer resolution is low.
    detail: read((step) => Array.from({ length: 20 }, (_, offset) => run.read_step(step - offset))).map((ms) => ms / 20),
  };
}

async function measureLongRun(browser, [name, scenario]) {
  const runs = [];
  while (runs.length < FRESH_PAGES) runs.push(await evaluateInFreshPage(browser, runAndRead, scenario));
  // Every run does the same work, so the minimum time of each slice excludes noise.
  const minimum = (part) => runs[0][part].map((_, index) => Math.min(...runs.map((run) => run[part][index])));
  const nanoseconds = (minimum("slices").reduce((sum, ms) => sum + ms) * 1e6) / runs[0].successors;
  const formatMaximum = (part, digits) => Math.max(...minimum(part)).toFixed(digits);
  const readTimes = [formatMaximum("top", 1), formatMaximum("deep", 1), formatMaximum("detail", 2)];
  return [name, nanoseconds.toFixed(0), runs[0].megabytes.toFixed(0), formatMaximum("slices", 1), ...readTimes];
}

/** Prints a Markdown table with `head`, and the row `measure(item)` for each of `items`. */
export async function printTable(head, items, measure) {
  const print = (cells) => console.log(`| ${cells.map((cell, index) => (index ? cell.padStart(head[index].length) : cell.padEnd(33))).join(" | ")} |`);
  console.log();
  print(head);
  print(head.map((_, index) => (index ? "--:" : "---")));
  for (const item of items) print(await measure(item));
}

export default async function (browser) {
  const warmColumns = ["Searchlab, ms", "Baseline, ms", "Ratio"];
  await printTable(["Workload", ...warmColumns, "Searchlab, cold", "Baseline, cold", "Ratio"], workloads, (item) => measureWorkload(browser, item));
  const longRunColumns = ["ns per successor", "Memory, MB", "Slice, ms", "OPEN top, ms", "OPEN deep, ms", "One step, ms"];
  await printTable(["Long run", ...longRunColumns], longRuns, (item) => measureLongRun(browser, item));
}

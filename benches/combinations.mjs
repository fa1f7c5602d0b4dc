// Benchmarks every strategy under every textbook and tie rule, on each large problem, and through each interface.
/* global wasm_bindgen */
import { execFileSync } from "node:child_process";
import { evaluateInFreshPage, printTable } from "./engine.mjs";
import { combinations, interfaceRuns, problems } from "./engine/combinations.mjs";
import { openPage } from "./page.mjs";

const CLI = new URL("../target/release/searchlab", import.meta.url).pathname;
const REPETITIONS = 3;
const SLOW_RATIO = 5;
// Setup dominates a run with fewer successors, so it is not timed.
const MIN_SUCCESSORS = 5000;

/** Returns the nanoseconds per successor of each of `configs`, or null if it is rejected or has too few successors. */
function timeConfigs({ problem, configs, repetitions, minSuccessors }) {
  return configs.map((config) => {
    const scenario = JSON.stringify({ problem, ...config });
    if (!wasm_bindgen.LongRun.accepts(scenario)) return null;
    const times = Array.from({ length: repetitions }, () => {
      const run = new wasm_bindgen.LongRun(scenario);
      const { ms } = window.measureCall(() => {
        while (run.advance());
      });
      const successors = run.successor_count();
      run.free();
      return successors < minSuccessors ? null : (ms * 1e6) / successors;
    });
    return times[0] && Math.min(...times);
  });
}

async function measureProblem(browser, [name, problem, heuristic]) {
  const all = combinations(heuristic);
  const times = await evaluateInFreshPage(browser, timeConfigs, { problem, configs: all.map(([, config]) => config), repetitions: REPETITIONS, minSuccessors: MIN_SUCCESSORS });
  const ratios = all.flatMap(([label], index) => (times[index] ? [[label, times[index] / times[0]]] : [])).sort((a, b) => b[1] - a[1]);
  const slow = ratios.filter(([, ratio]) => ratio > SLOW_RATIO);
  const worst = ratios.slice(0, Math.max(1, slow.length)).map(([label, ratio]) => `${label} ${ratio.toFixed(1)}×`);
  return [name, times[0].toFixed(0), `${ratios.length} of ${all.length}`, `${ratios[ratios.length >> 1][1].toFixed(1)}×`, `${slow.length}`, worst.join("; ")];
}

async function measureMinimum(work) {
  const times = [];
  while (times.length < REPETITIONS) times.push(await work());
  return Math.min(...times);
}

async function measureInterfaces(browser, [name, scenario]) {
  const page = await openPage(browser);
  const call = async ([method, scenario]) => {
    const start = performance.now();
    await window.searchlab[method](scenario);
    return performance.now() - start;
  };
  const pageMs = await measureMinimum(() => page.evaluate(call, ["load", scenario]));
  const apiMs = await measureMinimum(() => page.evaluate(call, ["run", scenario]));
  await page.close();
  const cliMs = await measureMinimum(() => {
    const start = performance.now();
    execFileSync(CLI, ["run", "-"], { input: scenario, maxBuffer: 1e9 });
    return performance.now() - start;
  });
  return [name, ...[pageMs, apiMs, cliMs].map((ms) => ms.toFixed(0))];
}

export default async function (browser) {
  await printTable(["Problem", "Default, ns", "Timed", "Median", `Over ${SLOW_RATIO}×`, "Slowest"], problems, (item) => measureProblem(browser, item));
  await printTable(["Run", "Page, ms", "Page API, ms", "Command line, ms"], interfaceRuns, (item) => measureInterfaces(browser, item));
}

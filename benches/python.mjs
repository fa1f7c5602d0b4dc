// Benchmarks users' Python, run through `searchlab.run`, against the same work in bare Pyodide in a worker.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { printTable } from "./engine.mjs";
import { SEARCH_SOURCE, WORKLOADS } from "./python/workloads.mjs";

const ROUNDS = 3;
const TARGET_RATIO = 2;
const SERVED_DIRECTORIES = ["/dist/", "/node_modules/pyodide/", "/benches/python/"];
const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/** With these rules a built-in algorithm expands the same states as its function in `python/searches.py`. */
const RULES_BY_ALGORITHM = { bfs: { goal_test: "selection" }, astar: { ties: ["high_g"] } };

const createStrategy = (kind, heuristic) => (kind === "astar" ? { kind, heuristic } : { kind });
const createUserSearch = (algorithm, source) => ({ kind: "python", source, function: algorithm });

/** Each mode is a title, and a function that returns the fields of a scenario. `comment` is appended to its source. */
const MODES = [
  [
    "Traced search",
    (problem, algorithm, comment) => ({
      problem: problem.builtin,
      strategy: {
        ...createUserSearch(algorithm, SEARCH_SOURCE + comment),
        reference: createStrategy(algorithm, "manhattan"),
      },
    }),
  ],
  [
    "Python problem",
    (problem, algorithm, comment) => ({
      problem: { kind: "python", source: problem.source + comment },
      strategy: createStrategy(algorithm, "problem"),
    }),
  ],
  [
    "Traced search of a Python problem",
    (problem, algorithm, comment) => ({
      problem: { kind: "python", source: problem.source },
      strategy: {
        ...createUserSearch(algorithm, SEARCH_SOURCE + comment),
        reference: createStrategy(algorithm, "problem"),
      },
    }),
  ],
];

let scenarioCount = 0;

/** Returns a scenario that differs from every earlier one, since the page caches the result of each. */
function createScenario([, createFields], [, problem, algorithm]) {
  const fields = createFields(problem, algorithm, `\n# Run ${scenarioCount++}\n`);
  return JSON.stringify({ version: 1, ...fields, rules: RULES_BY_ALGORITHM[algorithm] });
}

async function startServer() {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = new URL(`..${pathname}`, import.meta.url);
    const isServed = SERVED_DIRECTORIES.some((directory) => pathname.startsWith(directory)) && existsSync(file);
    if (!isServed) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": CONTENT_TYPES[extname(pathname)] ?? "text/plain" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

async function timeSearchlab(scenario) {
  const start = performance.now();
  const { cost, expanded } = await window.searchlab.run(scenario);
  return { ms: performance.now() - start, cost: cost ?? -1, expansionCount: expanded.length };
}

/** Calls `run_search` of `python/baseline.py` with `searchArguments`. The first call includes starting the worker. */
async function timeBaseline(searchArguments) {
  const start = performance.now();
  const receiveMessage = () =>
    new Promise((resolve, reject) => {
      window.baselineWorker.onmessage = ({ data }) => resolve(data);
      window.baselineWorker.onerror = ({ message }) => reject(new Error(`Bare Pyodide failed: ${message}`));
    });
  if (!window.baselineWorker) {
    window.baselineWorker = new Worker("/benches/python/baseline_worker.mjs", { type: "module" });
    await receiveMessage();
  }
  window.baselineWorker.postMessage(searchArguments);
  const [cost, expansionCount] = await receiveMessage();
  return { ms: performance.now() - start, cost, expansionCount };
}

function runBaseline(page, [, problem, algorithm], countsExpansions = false) {
  return page.evaluate(timeBaseline, [`${problem.source}\n${SEARCH_SOURCE}`, algorithm, countsExpansions]);
}

function formatComparison(searchlabMs, baselineMs) {
  return [searchlabMs.toFixed(1), baselineMs.toFixed(1), `${(searchlabMs / baselineMs).toFixed(1)}×`];
}

/** Times one run of the smallest workload on each side. */
async function measureLatency(page, name) {
  const searchlab = await page.evaluate(timeSearchlab, createScenario(MODES[0], WORKLOADS[0]));
  const baseline = await runBaseline(page, WORKLOADS[0]);
  return [name, ...formatComparison(searchlab.ms, baseline.ms)];
}

/** The two sides are interleaved, and the minimum time of each excludes noise. */
async function measureWorkload(page, mode, workload) {
  const [name] = workload;
  const expected = await runBaseline(page, workload, true);
  let [searchlabMs, baselineMs] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const actual = await page.evaluate(timeSearchlab, createScenario(mode, workload));
    for (const field of ["cost", "expansionCount"]) {
      if (actual[field] !== expected[field]) {
        throw new Error(`${mode[0]}, ${name}: ${field} is ${actual[field]}; expected ${expected[field]}`);
      }
    }
    searchlabMs = Math.min(searchlabMs, actual.ms);
    baselineMs = Math.min(baselineMs, (await runBaseline(page, workload)).ms);
  }
  return [name, expected.expansionCount.toLocaleString("en"), ...formatComparison(searchlabMs, baselineMs)];
}

export default async function (browser) {
  const server = await startServer();
  const page = await browser.newPage({ locale: "en" });
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/dist/index.html`);
    await page.waitForFunction(() => window.searchlab);
    const columns = ["Searchlab, ms", "Bare Pyodide, ms"];
    const runNames = ["First run, with start-up", "Second run"];
    await printTable(["Latency", ...columns, "Ratio"], runNames, (name) => measureLatency(page, name));
    for (const mode of MODES) {
      const head = [mode[0], "Expansions", ...columns, `Ratio (target ${TARGET_RATIO}×)`];
      await printTable(head, WORKLOADS, (workload) => measureWorkload(page, mode, workload));
    }
  } finally {
    await page.close();
    server.close();
    server.closeAllConnections();
  }
}

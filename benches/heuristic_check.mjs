// Benchmarks the heuristic check on the 8-puzzle against an exhaustive BFS, and formulas against a built-in heuristic.
/* global wasm_bindgen */
import { evaluateInFreshPage, printTable } from "./engine.mjs";

const ROUNDS = 12;
const BOARD_COUNT = 181_440;

/** The start cannot reach the goal, so a search visits every board. */
const scenario = (strategy) =>
  JSON.stringify({ version: 1, problem: { kind: "puzzle", start: "213804765", goal: "123804765" }, strategy });

/** Interleaves `jobs` for `rounds` rounds. The minimum time of each slice excludes noise. */
function timeJobs({ jobs, rounds }) {
  const runJob = ([kind, json]) => {
    const created = window.measureCall(() => new wasm_bindgen[kind](json));
    const slices = [];
    do slices.push(window.measureCall(() => created.result.advance()));
    while (slices.at(-1).result);
    const size = kind === "HeuristicCheckBenchmark" ? created.result.state_count() : created.result.successor_count();
    const classifyMs = kind === "HeuristicCheckBenchmark" ? window.measureCall(() => Array.from({ length: 20 }, () => created.result.classify_heuristic())).ms / 20 : 0;
    created.result.free();
    return { size, classifyMs, times: [created, ...slices].map(({ ms }) => ms) };
  };
  const samples = Array.from({ length: rounds }, () => jobs.map(runJob));
  return jobs.map((_, job) => {
    const minimum = (part) => Math.min(...samples.map((sample) => part(sample[job])));
    return {
      size: samples[0][job].size,
      ms: minimum(({ times }) => times.reduce((sum, ms) => sum + ms)),
      slice: Math.max(...samples[0][job].times.map((_, index) => minimum(({ times }) => times[index]))),
      classifyMs: minimum(({ classifyMs }) => classifyMs),
    };
  });
}

export default async function (browser) {
  const measure = (...jobs) => evaluateInFreshPage(browser, timeJobs, { jobs, rounds: ROUNDS });
  const heuristics = ["misplaced", "manhattan", "linear_conflict", "nilsson", "exact", "max(W, P)"];
  await printTable(["Heuristic", "Check, ms", "BFS, ms", "Ratio", "Slice, ms", "On an edit, ms"], heuristics, async (heuristic) => {
    const [check, bfs] = await measure(["HeuristicCheckBenchmark", scenario({ kind: "astar", heuristic })], ["LongRun", scenario({ kind: "bfs" })]);
    if (check.size !== BOARD_COUNT) throw new Error(`${heuristic}: ${check.size} boards were checked`);
    return [heuristic, check.ms.toFixed(1), bfs.ms.toFixed(1), `${(check.ms / bfs.ms).toFixed(1)}×`, check.slice.toFixed(1), check.classifyMs.toFixed(2)];
  });
  const formulas = [
    ["f = g + P", { kind: "ordered", f: "g + P" }],
    ["h = max(W, P)", { kind: "astar", heuristic: "max(W, P)" }],
    ["h = linear_conflict", { kind: "astar", heuristic: "linear_conflict" }],
  ];
  await printTable(["Search by", "ns per successor", "A* with P, ns", "Ratio"], formulas, async ([name, strategy]) => {
    const runs = await measure(["LongRun", scenario(strategy)], ["LongRun", scenario({ kind: "astar", heuristic: "manhattan" })]);
    const [formula, baseline] = runs.map(({ ms, size }) => (ms * 1e6) / size);
    return [name, formula.toFixed(0), baseline.toFixed(0), `${(formula / baseline).toFixed(1)}×`];
  });
}

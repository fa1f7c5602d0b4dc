// The combinations of problem, strategy and rules that the `combinations` benchmark times.
import { readFileSync } from "node:fs";
import { randomBelow, eightPuzzle, hardFifteenPuzzle, scenario } from "./workloads.mjs";

const BUDGET = 20_000;
const TEXTBOOKS = ["nilsson", "nilsson_tree", "graphsearch", "cost_tree", "aima3", "aima4", "cs188", "mit6034", "poole"];
const TIES = ["goal", "name", "low_g", "high_g", "oldest", "newest"];

/** Returns a `side` × `side` grid graph with decimal edge costs. */
function generateGridGraph(side) {
  const nodes = Array.from({ length: side * side }, (_, index) => ({ name: `C${index}`, x: index % side, y: Math.floor(index / side) }));
  const createEdge = (from, to) => ({ from: `C${from}`, to: `C${to}`, cost: 1 + randomBelow(2000) / 1000 });
  const edges = nodes.flatMap(({ x, y }, index) => [x > 0 && createEdge(index - 1, index), y > 0 && createEdge(index - side, index)]).filter(Boolean);
  return { kind: "graph", nodes, edges, starts: ["C0"], goals: [nodes.at(-1).name] };
}

function generateMaze(side) {
  const cell = (x, y) => (x % side && y % side && x < side - 1 && y < side - 1 ? "...#.35"[randomBelow(7)] : ".");
  const rows = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cell(x, y)).join(""));
  return { kind: "maze", rows, start: [0, 0], goal: [side - 1, side - 1], moves: 8 };
}

function generateSalesman(size) {
  const nodes = Array.from({ length: size }, (_, index) => ({ name: `C${index}`, x: randomBelow(1000), y: randomBelow(1000) }));
  const edges = nodes.flatMap((to, index) => nodes.slice(0, index).map((from) => ({ from: from.name, to: to.name, cost: 10 + randomBelow(90) })));
  return { kind: "salesman", nodes, edges, start: "C0" };
}

const readExample = (name) => JSON.parse(readFileSync(new URL(`../../static/examples/${name}.json`, import.meta.url), "utf8"));

/** Name, problem and heuristic. The course's other problems are too small to time. */
export const problems = [
  ["15-puzzle", hardFifteenPuzzle, "manhattan"],
  ["8-puzzle", eightPuzzle, "manhattan"],
  ["Graph, decimal costs", generateGridGraph(80), "straight_line"],
  ["Maze", generateMaze(150), "octile"],
  ["Salesman, 13 cities", generateSalesman(13), "cheapest_edge"],
  ["12 queens", { kind: "queens", size: 12 }, "zero"],
  ["Algebra", { ...readExample("algebra").problem, start: "(AB + CD + EF)/BC + G", goal: "A" }, "zero"],
];

/** Label, and a scenario that lacks only its problem. The first is the default: A* by the default textbook. */
export function combinations(heuristic) {
  const informed = (kind, rest) => ({ kind, heuristic, ...rest });
  const bestFirstStrategies = Object.entries({
    astar: informed("astar"),
    "astar, weight 1.37": informed("astar", { weight: 1.37 }),
    astar_fm: informed("astar_fm"),
    greedy: informed("greedy"),
    local_best: informed("local_best"),
    formula: informed("ordered", { f: "0.7*g + max(h, 1.5)" }),
    bfs: { kind: "bfs" },
    dfs: { kind: "dfs" },
    "dfs, bound 30": { kind: "dfs", depth_bound: 30 },
    ucs: { kind: "ucs" },
  });
  const others = [{ kind: "backtracking" }, { kind: "iddfs" }, { kind: "bidirectional" }, informed("ida_star"), informed("branch_and_bound"),
    informed("hill_climbing"), informed("beam", { width: 200 })];
  return [
    ...bestFirstStrategies.flatMap(([label, strategy]) => TEXTBOOKS.map((textbook) => [`${label}, ${textbook}`, strategy, { textbook }])),
    ...bestFirstStrategies.flatMap(([label, strategy]) => TIES.map((tie) => [`${label}, ties ${tie}`, strategy, { rules: { ties: [tie] } }])),
    ...others.map((strategy) => [strategy.kind, strategy]),
  ].map(([label, strategy, rest]) => [label, { version: 1, strategy, max_selected: BUDGET, ...rest }]);
}

/** Name and scenario. */
export const interfaceRuns = [
  ["Romania, A*", JSON.stringify(readExample("romania"))],
  ["8-puzzle BFS, all states", scenario(eightPuzzle, { kind: "bfs" })],
  ...problems.map(([name, problem, heuristic]) => [`${name}, A*`, JSON.stringify({ problem, ...combinations(heuristic)[0][1] })]),
];

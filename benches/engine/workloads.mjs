// The deterministic inputs of the engine benchmarks.
import { existsSync, readFileSync } from "node:fs";

/** Returns the rows of the third-party data file `name`, or undefined if it is absent. */
function readSharedData(name) {
  const file = new URL(`../../../shared/data/${name}`, import.meta.url);
  if (!existsSync(file)) return console.log(`Skipped the workloads that need ../shared/data/${name}, which is absent.`);
  return readFileSync(file, "utf8").trim().split("\n").map((line) => line.trim().split(/\s+/));
}

let seed = 1;
export const randomBelow = (bound) => (seed = (seed * 48271) % 2147483647) % bound;

function generateSolvableBoard() {
  const remaining = [0, 1, 2, 3, 4, 5, 6, 7, 8];
  const board = Array.from({ length: 9 }, () => remaining.splice(randomBelow(remaining.length), 1)[0]);
  const inversions = board.flatMap((tile, cell) => board.slice(cell).filter((later) => later > 0 && later < tile));
  return inversions.length % 2 === 0 ? board.join("") : generateSolvableBoard();
}

function loadOldenburg() {
  const [vertexRows, edgeRows] = [readSharedData("OL.cnode.txt"), readSharedData("OL.cedge.txt")];
  if (!vertexRows || !edgeRows) return undefined;
  const nodes = vertexRows.map(([name, x, y]) => ({ name, x: Number(x), y: Number(y) }));
  const edges = edgeRows.map(([, from, to, cost]) => ({ from, to, cost: Number(cost) }));
  return { kind: "graph", nodes, edges };
}

function loadOrz100d() {
  const [lines, queries] = [readSharedData("orz100d.map"), readSharedData("orz100d.map.scen")];
  if (!lines || !queries) return {};
  const rows = lines.slice(4).map(([row]) => row.replace(/[^.]/g, "#"));
  // The file is sorted by path length.
  const sampled = Array.from({ length: 20 }, (_, index) => queries[Math.floor(((index + 0.5) * queries.length) / 20)]);
  return { maze: { kind: "maze", rows, moves: 8 }, mazeQueries: sampled.map(([, , , , x, y, goalX, goalY]) => `${x},${y} ${goalX},${goalY}`) };
}

export const scenario = (problem, strategy, rest) => JSON.stringify({ version: 1, problem, strategy, ...rest });
const puzzle = (start, goal) => ({ kind: "puzzle", start, goal });
const manhattan = (kind, rest) => ({ kind, heuristic: "manhattan", ...rest });
const ties = (...ties) => ({ rules: { ties } });

export const eightPuzzle = puzzle("213456780", "123456780");
// It has no solution, so every search of it uses its whole budget.
export const unsolvableFifteenPuzzle = puzzle("15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0", "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15");
// It is 80 moves from its goal, for the strategies that reject a puzzle with no solution.
export const hardFifteenPuzzle = puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
const korf100 = readSharedData("korf100.tsv")?.slice(1);
const korfStart = (row) => row.slice(1, 17).join(" ");
const korf = korf100?.filter(([id]) => ["12", "42", "55", "79"].includes(id)).map(korfStart);
const korfGoal = "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15";
const idaStar = (start) => scenario({ ...puzzle(start, korfGoal), moves: "ULRD" }, manhattan("ida_star"));
const boards = Array.from({ length: 100 }, generateSolvableBoard);
const map = loadOldenburg();
const graphQueries = map && Array.from({ length: 100 }, () => `${randomBelow(map.nodes.length)} ${randomBelow(map.nodes.length)}`);
const { maze, mazeQueries } = loadOrz100d();

/** Name, scenario and queries. */
export const workloads = [
  ["8-puzzle BFS, all 181,440 states", scenario(eightPuzzle, { kind: "bfs" }), [eightPuzzle.start]],
  ["8-puzzle A*, 100 boards", scenario(eightPuzzle, manhattan("astar"), ties("high_g")), boards],
  [
    "15-puzzle A*, Korf 12, 42, 55, 79",
    scenario(puzzle(korfGoal, korfGoal), manhattan("astar"), ties("high_g")),
    korf,
  ],
  ["IDA*, the same four", idaStar(korfGoal), korf],
  ["Oldenburg UCS, 100 queries", scenario(map, { kind: "ucs" }), graphQueries],
  ["Oldenburg A*, 100 queries", scenario(map, { kind: "astar", heuristic: "straight_line" }, ties("high_g")), graphQueries],
  ["Grid A*, orz100d, 20 queries", scenario(maze, { kind: "astar", heuristic: "octile" }, ties("high_g")), mazeQueries],
].filter(([, , queries]) => queries);

/** Number, scenario, and the published count of nodes, for Korf's instances of up to 50 million. */
export const korfCounts = (korf100 ?? [])
  .filter((row) => Number(row[19]) <= 5e7)
  .map((row) => [row[0], idaStar(korfStart(row)), Number(row[19])]);

const cyclicGraph = {
  kind: "graph",
  nodes: [..."ABCDZ"].map((name) => ({ name })),
  edges: ["AB", "BC", "CD", "DA", "AC"].map(([from, to], index) => ({ from, to, cost: 1 + index / 10 })),
  starts: ["A"],
  goals: ["Z"],
};

/** Name and scenario. Each is a million selections on the 15-puzzle unless its name says otherwise. */
export const longRuns = [
  ["A*", unsolvableFifteenPuzzle, manhattan("astar")],
  ["A*, 2 million", unsolvableFifteenPuzzle, manhattan("astar"), { max_selected: 2e6 }],
  ["BFS", unsolvableFifteenPuzzle, { kind: "bfs" }],
  ["DFS", unsolvableFifteenPuzzle, { kind: "dfs" }],
  ["Greedy", unsolvableFifteenPuzzle, manhattan("greedy")],
  ["Heuristic depth-first", unsolvableFifteenPuzzle, manhattan("local_best")],
  ["A*, weight 1.5", unsolvableFifteenPuzzle, manhattan("astar", { weight: 1.5 })],
  ["A* with f_m", unsolvableFifteenPuzzle, manhattan("astar_fm")],
  ["A*, graphsearch (redirect)", unsolvableFifteenPuzzle, manhattan("astar"), { textbook: "graphsearch" }],
  ["A*, aima3 (name ties)", unsolvableFifteenPuzzle, manhattan("astar"), { textbook: "aima3" }],
  ["A*, aima4", unsolvableFifteenPuzzle, manhattan("astar"), { textbook: "aima4" }],
  ["A*, mit6034", unsolvableFifteenPuzzle, manhattan("astar"), { textbook: "mit6034" }],
  ["A*, nilsson_tree", unsolvableFifteenPuzzle, manhattan("astar"), { textbook: "nilsson_tree" }],
  ["BFS, nilsson_tree", unsolvableFifteenPuzzle, { kind: "bfs" }, { textbook: "nilsson_tree" }],
  ["DFS, nilsson_tree", unsolvableFifteenPuzzle, { kind: "dfs" }, { textbook: "nilsson_tree" }],
  ["DFS, poole", unsolvableFifteenPuzzle, { kind: "dfs" }, { textbook: "poole" }],
  ["Beam, width 1,000", unsolvableFifteenPuzzle, manhattan("beam", { width: 1000 })],
  ["Bidirectional", unsolvableFifteenPuzzle, { kind: "bidirectional" }],
  ["Iterative deepening", hardFifteenPuzzle, { kind: "iddfs" }],
  ["Backtracking, bound 40", hardFifteenPuzzle, { kind: "backtracking", depth_bound: 40 }],
  ["IDA*", hardFifteenPuzzle, manhattan("ida_star")],
  ["IDA*, linear conflict", hardFifteenPuzzle, { kind: "ida_star", heuristic: "linear_conflict" }],
  ["8-puzzle DFS, all states", eightPuzzle, { kind: "dfs" }],
  ["4 cities, UCS, poole", cyclicGraph, { kind: "ucs" }, { textbook: "poole" }],
].map(([name, problem, strategy, rest]) => [name, scenario(problem, strategy, { max_selected: 1e6, ...rest })]);

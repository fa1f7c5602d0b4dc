// The inputs of the Python benchmark. Each problem is given both as a built-in one and as Python source.
import { readFileSync } from "node:fs";

const readSource = (name) => readFileSync(new URL(`${name}.py`, import.meta.url), "utf8");

export const SEARCH_SOURCE = readSource("searches");

function createPuzzle(start, goal) {
  return {
    builtin: { kind: "puzzle", start, goal, moves: "LURD" },
    source: `START = (${[...start]})\nGOAL = (${[...goal]})\n${readSource("puzzle")}`,
  };
}

/** Returns a square maze in which a fifth of the inner cells are walls. Its border is a path to the goal. */
function createMaze(size) {
  let seed = 1;
  const isInner = (x, y) => Math.min(x, y) > 0 && Math.max(x, y) < size - 1;
  const isWall = (x, y) => isInner(x, y) && (seed = (seed * 48271) % 2147483647) % 5 === 0;
  const indices = [...Array(size).keys()];
  const rows = indices.map((y) => indices.map((x) => (isWall(x, y) ? "#" : ".")).join(""));
  const goal = [size - 1, size - 1];
  return {
    builtin: { kind: "maze", rows, start: [0, 0], goal, move_order: "LURD" },
    source: `ROWS = ${JSON.stringify(rows)}\nSTART = (0, 0)\nGOAL = (${goal})\n${readSource("maze")}`,
  };
}

/** Each workload is a name, a problem, and the name of both the built-in algorithm and the Python function. */
export const WORKLOADS = [
  ["8-puzzle BFS, 5 moves", createPuzzle("283164705", "123804765"), "bfs"],
  ["8-puzzle BFS, all states", createPuzzle("213456780", "123456780"), "bfs"],
  ["8-puzzle A*, 31 moves", createPuzzle("867254301", "123456780"), "astar"],
  ["Maze BFS, 30 × 30", createMaze(30), "bfs"],
  ["Maze BFS, 400 × 400", createMaze(400), "bfs"],
];

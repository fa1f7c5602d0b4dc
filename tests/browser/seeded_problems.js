// Seeded problems on which a search has many valid orders: graphs with ties, mazes and small puzzles.

/** A Lehmer generator, which is enough to vary test inputs. */
class SeededRandom {
  constructor(seed) {
    this.state = (seed * 7919 + 104729) % 2147483647;
    this.sampleInteger(0, 1);
  }

  /** Returns an integer from `min` to `max`, inclusive. */
  sampleInteger(min, max) {
    this.state = (this.state * 48271) % 2147483647;
    return min + Math.floor((this.state / 2147483647) * (max - min + 1));
  }

  choose(items) {
    return items[this.sampleInteger(0, items.length - 1)];
  }
}

/** The edge costs of each family of graphs: all tied, often tied, often 0, varied, and inexact in binary. */
const COST_SETS = [[1], [1, 2], [0, 0, 1, 2], [1, 2, 3, 4, 5, 6, 7, 8, 9], [0.1, 0.2, 0.3, 0.7]];

/** Returns the cost of an optimal path from each of `names` to one of `goals`. */
function computeGoalDistances(names, edges, goals, directed) {
  const distances = new Map(names.map((name) => [name, goals.includes(name) ? 0 : Infinity]));
  const relaxEdge = (from, to, cost) => distances.set(from, Math.min(distances.get(from), distances.get(to) + cost));
  for (let pass = 0; pass < names.length; pass++)
    for (const { from, to, cost } of edges) {
      relaxEdge(from, to, cost);
      if (!directed) relaxEdge(to, from, cost);
    }
  return distances;
}

/** The graph may have loops, parallel edges, two goals or no solution. Its h is admissible, and often inconsistent. */
function generateGraph(random) {
  const names = [..."SABCDEFHJKLM"].slice(0, random.sampleInteger(4, 12));
  const costs = random.choose(COST_SETS);
  const directed = random.choose([true, false]);
  const createEdge = (from, to) => ({ from, to, cost: random.choose(costs) });
  const isSolvable = random.sampleInteger(0, 5) > 0;
  const connectedNames = isSolvable ? names : names.slice(0, -1);
  const edges = connectedNames
    .slice(1)
    .map((name, index) => createEdge(random.choose(names.slice(Math.max(index - 2, 0), index + 1)), name));
  for (let remaining = random.sampleInteger(1, names.length); remaining > 0; remaining--) {
    const edge = createEdge(random.choose(connectedNames), random.choose(connectedNames));
    edges.splice(random.sampleInteger(0, edges.length), 0, edge);
  }
  const hasSecondGoal = isSolvable && random.sampleInteger(0, 4) === 0;
  const goals = [names.at(-1), ...(hasSecondGoal ? [random.choose(names.slice(0, -1))] : [])];
  const distances = computeGoalDistances(names, edges, goals, directed);
  const factors = random.choose([[1], [0.5], [0, 1], [0, 0.5, 1]]);
  const estimateDistance = (name) =>
    distances.get(name) === Infinity
      ? random.sampleInteger(0, 3)
      : Number((distances.get(name) * random.choose(factors)).toFixed(2));
  const nodes = names.map((name) => ({ name, h: estimateDistance(name) }));
  return { problem: { kind: "graph", directed, nodes, edges, starts: ["S"], goals }, heuristic: "table" };
}

function generateMaze(random) {
  const [width, height] = [random.sampleInteger(3, 7), random.sampleInteger(3, 6)];
  const cellKinds = [...random.choose([".", "....#", "....#35"])];
  const cells = Array.from({ length: height }, () => Array.from({ length: width }, () => random.choose(cellKinds)));
  const start = [0, random.sampleInteger(0, height - 1)];
  const goal = [width - 1, random.sampleInteger(0, height - 1)];
  for (const [x, y] of [start, goal]) cells[y][x] = ".";
  const moves = random.choose([4, 4, 8]);
  const problem = { kind: "maze", rows: cells.map((row) => row.join("")), start, goal, moves };
  return { problem, heuristic: moves === 4 ? "manhattan" : "octile" };
}

/** Shuffles a board of `height` rows and 3 columns by a random walk of the blank. */
function generatePuzzle(random, height) {
  const tiles = Array.from({ length: 3 * height }, (_, index) => index);
  const formatBoard = () => tiles.join(" ").replace(/(\d \d \d) /g, "$1/");
  const goal = formatBoard();
  let previousIndex = -1;
  for (let remaining = random.sampleInteger(3, 8); remaining > 0; remaining--) {
    const blankIndex = tiles.indexOf(0);
    const isAdjacent = (index) =>
      Math.abs((index % 3) - (blankIndex % 3)) + Math.abs(Math.floor(index / 3) - Math.floor(blankIndex / 3)) === 1;
    const tileIndex = random.choose([...tiles.keys()].filter((index) => isAdjacent(index) && index !== previousIndex));
    [tiles[blankIndex], tiles[tileIndex], previousIndex] = [tiles[tileIndex], 0, blankIndex];
  }
  const heuristic = random.choose(["misplaced", "manhattan"]);
  return { problem: { kind: "puzzle", start: formatBoard(), goal }, heuristic };
}

/**
 * Returns the `{problem, heuristic}` of `seed`. Of every 8 seeds, 6 are graphs, 1 is a maze and 1 is a puzzle with
 * `puzzleHeight` rows.
 */
export function generateProblem(seed, puzzleHeight) {
  const random = new SeededRandom(seed);
  if (seed % 8 === 7) return generatePuzzle(random, puzzleHeight);
  return seed % 8 === 6 ? generateMaze(random) : generateGraph(random);
}

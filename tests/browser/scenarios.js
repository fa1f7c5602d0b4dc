// Scenarios that several tests share.
export const ODD_NAME = '<b>&"';

export function puzzle(start, strategy, rest = {}) {
  return { version: 1, problem: { kind: "puzzle", start, goal: "1 2 3/8 0 4/7 6 5" }, strategy, ...rest };
}

/** Each edge is [from, to, cost]. */
export function graph(edgeTuples, start, goal, strategy = { kind: "ucs" }) {
  const names = new Set([start, ...edgeTuples.flatMap(([from, to]) => [from, to]), goal]);
  const nodes = [...names].map((name) => ({ name }));
  const edges = edgeTuples.map(([from, to, cost]) => ({ from, to, cost }));
  return { version: 1, problem: { kind: "graph", nodes, edges, starts: [start], goals: [goal] }, strategy };
}

/** Unsolvable, so a search of it visits all 181,440 states that can be reached. */
export const everyState = (kind) => puzzle("2 1 3/8 0 4/7 6 5", { kind });

export const oddlyNamed = graph(
  [
    ["S", ODD_NAME, 1],
    [ODD_NAME, "=1+1|_%", 2],
  ],
  "S",
  "=1+1|_%",
);

// Benchmarks npm's ngraph.path on the Oldenburg queries. It is written in JavaScript, and records no steps.
/* global wasm_bindgen, createGraph, ngraphPath */
import { readFileSync } from "node:fs";
import { evaluateInFreshPage, printTable } from "./engine.mjs";
import { workloads } from "./engine/workloads.mjs";

const ROUNDS = 8;
const readLibrary = (name) => readFileSync(new URL(`../tests/browser/node_modules/${name}/dist/${name}.umd.js`, import.meta.url), "utf8");

function timeSolvers({ libraries, scenario, queries, rounds }) {
  libraries.forEach((source) => (0, eval)(source));
  const { problem, strategy } = JSON.parse(scenario);
  const graph = createGraph();
  for (const vertex of problem.nodes) graph.addNode(vertex.name, vertex);
  for (const { from, to, cost } of problem.edges) graph.addLink(from, to, cost);
  const straightLine = ({ data: a }, { data: b }) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
  const finder = ngraphPath.aStar(graph, { distance: (a, b, link) => link.data, heuristic: strategy.heuristic ? straightLine : () => 0 });
  const endpoints = queries.map((query) => query.split(" ").map((vertex) => problem.nodes[vertex].name));
  const workload = new wasm_bindgen.Workload(scenario, queries);
  const solvers = [() => workload.run(true), () => endpoints.map(([from, to]) => finder.find(from, to))];
  const samples = Array.from({ length: rounds }, () => solvers.map(window.measureCall));

  const edgeCost = (a, b) => Math.min(...[graph.getLink(a.id, b.id), graph.getLink(b.id, a.id)].map((link) => link?.data ?? Infinity));
  const costs = samples[0][1].result.map((path) => path.slice(1).reduce((sum, vertex, index) => sum + edgeCost(path[index], vertex), 0));
  if (costs.some((cost, index) => Math.abs(cost - samples[0][0].result[index]) > 1e-3)) throw new Error("the costs disagree");
  return solvers.map((_, solverIndex) => Math.min(...samples.map((sample) => sample[solverIndex].ms)));
}

export default async function (browser) {
  const libraries = ["ngraph.graph", "ngraph.path"].map(readLibrary);
  const graphWorkloads = workloads.filter(([name]) => name.startsWith("Oldenburg"));
  await printTable(["Workload", "Searchlab, ms", "ngraph.path, ms", "Ratio"], graphWorkloads, async ([name, scenario, queries]) => {
    const [engineMs, ngraphMs] = await evaluateInFreshPage(browser, timeSolvers, { libraries, scenario, queries, rounds: ROUNDS });
    return [name, engineMs.toFixed(1), ngraphMs.toFixed(1), `${(ngraphMs / engineMs).toFixed(1)}×`];
  });
}

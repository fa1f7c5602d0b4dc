// Benchmarks IDA* on Korf's 15-puzzles. Each node count must equal the published one.
/* global wasm_bindgen */
import { evaluateInFreshPage, printTable } from "./engine.mjs";
import { korfCounts } from "./engine/workloads.mjs";

function solve(scenario) {
  const run = new wasm_bindgen.LongRun(scenario);
  const { ms } = window.measureCall(() => {
    while (run.advance());
  });
  return { ms, nodes: run.generated_count() + 1, bounds: run.bounds(), megabytes: window.memory.buffer.byteLength / 1e6 };
}

export default async function (browser) {
  await printTable(["Korf's number", "First bound", "Last bound", "Nodes, as published", "ns per node", "Memory, MB"], korfCounts, async ([id, scenario, published]) => {
    const { ms, nodes, bounds, megabytes } = await evaluateInFreshPage(browser, solve, scenario);
    if (nodes !== published) throw new Error(`Korf ${id}: ${nodes} nodes, where ${published} are published`);
    return [id, bounds[0], bounds.at(-1), nodes.toLocaleString("en"), ((ms * 1e6) / nodes).toFixed(1), megabytes.toFixed(0)];
  });
}

// Bare Pyodide in a worker. It posts a message when it has started, and answers each with the result of `run_search`.
import { loadPyodide } from "/node_modules/pyodide/pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.runPython(await (await fetch("baseline.py")).text());
const runSearch = pyodide.globals.get("run_search");
self.onmessage = ({ data }) => {
  const result = runSearch(...data);
  self.postMessage(result.toJs());
  result.destroy();
};
self.postMessage(null);

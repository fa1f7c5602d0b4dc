// Benchmarks grading 3,000 submissions, against grading 300 and against generating and solving their instances.
/* global wasm_bindgen */
import { evaluateInFreshPage, printTable } from "./engine.mjs";

const SMALL_CLASS_SIZE = 300;
const LARGE_CLASS_SIZE = 3000;

function timeGrading({ assignmentIndex, smallSize, largeSize }) {
  const benchmark = new wasm_bindgen.GradingBenchmark(assignmentIndex, largeSize);
  const grade = (studentCount) => {
    const { result, ms } = window.measureCall(() => (benchmark.queue_submissions(studentCount), benchmark.grade_submissions()));
    if (result !== studentCount) throw new Error(`${result} of ${studentCount} submissions were counted`);
    return ms;
  };
  // The jobs are interleaved, and the minimum time of each excludes noise.
  const samples = [0, 1].map(() => [grade(smallSize), grade(largeSize), window.measureCall(() => benchmark.solve(largeSize)).ms]);
  return samples[0].map((_, job) => Math.min(...samples.map((sample) => sample[job])));
}

export default async function (browser) {
  const head = ["Assignment", "Grade 300, ms", "Grade 3,000, ms", "Ratio", "Generate and solve 3,000, ms", "Ratio"];
  await printTable(head, ["Blind search", "Heuristic search", "A* theory"].entries(), async ([assignmentIndex, name]) => {
    const [smallMs, largeMs, solveMs] = await evaluateInFreshPage(browser, timeGrading, { assignmentIndex, smallSize: SMALL_CLASS_SIZE, largeSize: LARGE_CLASS_SIZE });
    return [name, smallMs.toFixed(0), largeMs.toFixed(0), `${(largeMs / smallMs).toFixed(1)}×`, solveMs.toFixed(0), `${(largeMs / solveMs).toFixed(1)}×`];
  });
}

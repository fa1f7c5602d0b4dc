// Runs correct and deliberately broken search programs on seeded problems, in one Python runtime.
import { readFileSync } from "node:fs";
import { expect, test, useSharedContext } from "./fixtures.js";
import { applyEdits, PROGRAMS, readProgram } from "./programs/catalog.js";
import { generateProblem } from "./seeded_problems.js";

const readCount = (name, defaultCount) => Number(process.env[name] ?? defaultCount);
const PROBLEM_COUNT = readCount("PROBLEMS", 200);
/** The number of problems on which each planted bug must be caught and named, unless it shows on fewer. */
const DETECTION_COUNT = readCount("DETECTIONS", 2);
const STARTER_PROBLEM_COUNT = readCount("STARTER_PROBLEMS", 8);

const UNINFORMED_KINDS = ["bfs", "dfs", "ucs", "backtracking", "iddfs"];
/** Ends a search without a visited set early. No correct program comes near it on a graph or a maze. */
const BROKEN_PROGRAM_MAX_SELECTED = 100;

/** The name that is reported instead where both changes reproduce a trace. */
const SYNONYMS = { no_update: "marked_on_generation" };

/** Returns a predicate that tests whether a result names one of `mistakes`. */
const hasMistake =
  (...mistakes) =>
  (result) =>
    mistakes.some((mistake) => result.likely_mistakes?.includes(mistake));

const listSeeds = (count) => [...Array(count).keys()];

/** Returns the scenario that runs `program` on the problem of `seed`. */
function createScenario(program, seed) {
  const { source, function: functionName, reference, textbook, rules } = program;
  // Depth-first search may visit every state, and a board of two rows has only 360.
  const { problem, heuristic } = generateProblem(seed, reference.kind === "dfs" ? 2 : 3);
  const isInformed = !UNINFORMED_KINDS.includes(reference.kind);
  const strategy = {
    kind: "python",
    source,
    function: functionName,
    reference: isInformed ? { ...reference, heuristic: program.heuristic ?? heuristic } : reference,
  };
  return JSON.parse(JSON.stringify({ version: 1, problem, strategy, textbook, rules }));
}

test.describe("search programs", () => {
  const openApp = useSharedContext();
  test.describe.configure({ mode: "default" });
  let page;
  test.beforeAll(async () => {
    const app = await openApp();
    await app.open();
    page = app.page;
  });

  /** Returns the outcome, cost and comparison of each of `scenarios`, or the error that rejected it. */
  const runScenarios = (scenarios) =>
    page.evaluate(async (scenarios) => {
      const results = [];
      for (const scenario of scenarios) {
        const report = await window.searchlab.run(scenario).catch((error) => ({ error: String(error) }));
        results.push({ error: report.error, outcome: report.outcome, cost: report.cost, ...report.comparison });
      }
      return results;
    }, scenarios);

  for (const program of PROGRAMS) {
    test(`${program.name} passes on ${PROBLEM_COUNT} problems`, async () => {
      const scenarios = listSeeds(PROBLEM_COUNT).map((seed) => createScenario(program, seed));
      const results = await runScenarios(scenarios);
      const falseAlarms = results.map((result, seed) => ({ seed, ...result })).filter((r) => r.verdict !== "correct");
      expect(falseAlarms).toEqual([]);

      // These programs are complete, and those that reopen are optimal, whatever their order of ties.
      const isOptimal = program.reference.kind === "ucs" || program.name.match(/lazy|lists/);
      const summarize = ({ outcome, cost }) => (isOptimal ? [outcome, cost] : outcome);
      const expected = await runScenarios(scenarios.map((item) => ({ ...item, strategy: item.strategy.reference })));
      expect(results.map(summarize)).toEqual(expected.map(summarize));
    });

    test(`each bug planted in ${program.name} is caught and named`, async () => {
      for (const [mistake, edits, setting = {}] of program.bugs) {
        const correct = { ...program, ...setting, source: applyEdits(program.source, setting.edits) };
        const broken = { ...correct, source: applyEdits(correct.source, edits) };
        const kinds = setting.problemKind ? [setting.problemKind] : ["graph"];
        const seeds = listSeeds(200).filter((seed) => kinds.includes(generateProblem(seed, 3).problem.kind));
        const detections = [];
        for (const seed of seeds) {
          const scenario = { ...createScenario(broken, seed), max_selected: BROKEN_PROGRAM_MAX_SELECTED };
          const [result] = await runScenarios([scenario]);
          if (result.verdict !== "correct" && result.verdict !== "unfinished") detections.push({ seed, ...result });
          if (detections.length >= DETECTION_COUNT && detections.some(hasMistake(mistake))) break;
        }
        expect.soft(detections.some(hasMistake(mistake)), `${mistake} is caught`).toBe(true);
        const isNamed = hasMistake(mistake, SYNONYMS[mistake]);
        expect
          .soft(
            detections.filter((detection) => !isNamed(detection)),
            `${mistake} is named`,
          )
          .toEqual([]);
        const controls = await runScenarios(detections.map(({ seed }) => createScenario(correct, seed)));
        const falseAlarms = controls.filter((control) => control.verdict !== "correct");
        expect.soft(falseAlarms, `the program passes without ${mistake}`).toEqual([]);
      }
    });
  }

  test("the course modules behave as the courses' own, and name what they lack", async () => {
    const program = { source: readProgram("course_modules"), reference: { kind: "astar" }, textbook: "aima4" };
    const results = await runScenarios(listSeeds(8).map((seed) => createScenario(program, seed)));
    expect(results.filter(({ verdict }) => verdict !== "correct")).toEqual([]);

    const sources = [
      "import numpy\ndef search(problem): numpy.zeros(3)",
      "import util, aima.search\ndef search(problem): util.raiseNotDefined()",
    ];
    const failures = await runScenarios(sources.map((source) => createScenario({ ...program, source }, 0)));
    expect(failures.map(({ error }) => error)).toEqual([
      expect.stringMatching(/line 2.*numpy.zeros is not available/i),
      expect.stringMatching(/line 2.*search\(\) called util.raiseNotDefined/i),
    ]);
  });

  // `tests/core/starter_code.rs` keeps this file equal to what the page generates.
  const starters = readFileSync(new URL("programs/starters.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  test("each search starter passes under its own rules", async () => {
    for (const [index, starter] of starters.filter((item) => item.reference).entries()) {
      const seeds = listSeeds(STARTER_PROBLEM_COUNT).map((offset) => index * 7 + offset);
      const scenarios = seeds.map((seed) => ({ ...createScenario(starter, seed), max_selected: 300 }));
      const results = await runScenarios(scenarios);
      // A tree search can loop, as its reference does.
      const falseAlarms = results
        .map((result, offset) => ({ seed: seeds[offset], ...result }))
        .filter(({ verdict }) => verdict !== "correct" && verdict !== "unfinished");
      expect.soft(falseAlarms, JSON.stringify({ ...starter, source: undefined })).toEqual([]);
      expect.soft(results.map(({ verdict }) => verdict)).toContain("correct");
    }
  });

  test("each heuristic starter leads A* to an optimal solution", async () => {
    for (const { example, source } of starters.filter((item) => item.example)) {
      const { problem } = JSON.parse(readFileSync(new URL(`../../static/examples/${example}.json`, import.meta.url)));
      const strategies = [{ kind: "astar", heuristic: { python: source } }, { kind: "ucs" }];
      const [actual, expected] = await runScenarios(strategies.map((strategy) => ({ version: 1, problem, strategy })));
      expect.soft(actual, example).toEqual({ outcome: "found", cost: expected.cost });
    }
  });
});

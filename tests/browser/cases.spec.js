// Runs scenarios with independently computed results through the built page.
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";

const toSortedJson = (list) => list.map((item) => JSON.stringify(item)).sort();

/** `actual`, reduced to the fields of `expected`: a null in a list matches anything, and an object may omit fields. */
function projectOnto(actual, expected) {
  if (Array.isArray(actual) && Array.isArray(expected))
    return actual.map((item, i) => (expected[i] === null ? null : projectOnto(item, expected[i])));
  if (actual && expected?.constructor === Object)
    return Object.fromEntries(Object.keys(expected).map((key) => [key, projectOnto(actual[key], expected[key])]));
  return actual;
}

function toComparable(report, field, expected) {
  switch (field) {
    case "open_names":
      return [report.open.map((row) => row.map(([name]) => name)), expected];
    case "open_unordered":
      return [report.open.map(toSortedJson), expected.map(toSortedJson)];
    case "solution_paths":
      return [toSortedJson(report.solutions.map(({ path }) => path)), toSortedJson(expected)];
    default:
      return [report[field], expected];
  }
}

for (const path of ["tests/cases/worked.jsonl", "../shared/cases/worked.jsonl", "../shared/cases/published.jsonl"]) {
  const file = new URL(`../../${path}`, import.meta.url);
  if (!existsSync(file) && path.startsWith("../")) {
    test.skip(`every case of ${path}: skipped, as the file is absent`, () => {});
    continue;
  }
  test(`every case of ${path}`, async ({ app, page }) => {
    await app.open();
    for (const { id, scenario, expect: answers } of readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))) {
      const tables = Object.keys(answers).some((field) => field.startsWith("open"));
      const report = await page.evaluate(
        ([scenario, tables]) => window.searchlab.run(scenario, { tables }),
        [scenario, tables],
      );
      for (const [field, answer] of Object.entries(answers)) {
        const [actual, expected] = toComparable(report, field, answer);
        expect.soft(projectOnto(actual, expected), `${id}: ${field}`).toEqual(expected);
      }
    }
  });
}

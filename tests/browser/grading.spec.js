// Grading a class: mixed versions, a course site's zip, and what a reload restores.
import { strToU8, zipSync } from "fflate";
import { loadLocale } from "./app.js";
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { expect, PHONE, test } from "./fixtures.js";

function createAssignment(options, correct) {
  const questions = [{ ask: "choice", text: "Which is optimal?", options, correct: [correct] }];
  return JSON.stringify({ searchlab: "assignment", version: 1, generator: 1, id: "week", title: "Week 1", questions });
}

const FIRST_VERSION = createAssignment(["Greedy", "A*", "Beam"], 2);
const SECOND_VERSION = createAssignment(["Greedy", "DFS", "UCS"], 3);
// These are a stored format: the fingerprints of the two versions must never change.
const FIRST_FINGERPRINT = "ca779:ebc38768b54fc2135f3d";
const SECOND_FINGERPRINT = "ca779:ebc3c390b54fb7446395";

function createSubmission(student, fingerprint, option, isFinal = true) {
  const fields = { assignment: "week", student, final: isFinal, seen: [fingerprint], answers: [[[String(option)]]] };
  return JSON.stringify({ searchlab: "hand-in", version: 1, ...fields });
}

function createZip() {
  const nested = Buffer.from(
    zipSync({ "NAME.json": Buffer.from(`\uFEFF${createSubmission("s3", SECOND_FINGERPRINT, 2)}`, "utf16le") }),
  );
  const gbkName = Buffer.from([0xd5, 0xc5, 0xc8, 0xfd]);
  while (nested.includes("NAME")) gbkName.copy(nested, nested.indexOf("NAME"));
  return zipSync({
    "s1/draft.json": strToU8(createSubmission("s1", FIRST_FINGERPRINT, 0, false)),
    "s1/final.json": strToU8(createSubmission("s1", FIRST_FINGERPRINT, 1)),
    "s1/scan.jpg": new Uint8Array(900_000),
    "s2/week.json": strToU8(FIRST_VERSION),
    "s3.zip": nested,
    "s4/work.json": strToU8(createSubmission("s4", FIRST_FINGERPRINT.slice(0, 5), 1)),
    "s5/work.json": strToU8(createSubmission("s5", FIRST_FINGERPRINT.slice(0, 5), 2)),
  });
}

function addFiles(app, files) {
  const chosen = Object.entries(files).map(([name, content]) => ({
    name,
    buffer: Buffer.from(content),
    mimeType: "application/octet-stream",
  }));
  return app.root.locator("input[data-hand-ins]").setInputFiles(chosen);
}

function expectTotals(app, totals) {
  const readTotals = (rows) =>
    rows.map((row) => `${row.cells[0].textContent}=${row.querySelector("b").textContent}`).join(" ");
  return expect.poll(() => app.root.locator(".sl-hw-table tbody tr").evaluateAll(readTotals)).toBe(totals);
}

for (const lang of ["en", "zh"]) {
  test(`a class with mixed versions is graded, restored and deleted (${lang})`, async ({ app, page }, info) => {
    const texts = loadLocale(lang);
    await page.setViewportSize({ width: 1366, height: 768 });
    await page.goto(`${app.site}index.html#tab=homework&lang=${lang}`);
    await app.press(texts["homework_ui.pane.mark"]);
    await addFiles(app, { "week.json": SECOND_VERSION, "class.zip": createZip() });
    await expectTotals(app, "s3=10 s4=0 s5=10");
    await addFiles(app, { "old.json": FIRST_VERSION });
    await app.press(texts["grading.add_earlier"]);
    await expectTotals(app, "s1=10 s3=10");
    await expectAccessible(page, "a class with mixed versions");
    await page.screenshot({ path: info.outputPath("desktop.png") });
    await page.setViewportSize(PHONE.viewport);
    expect(await page.evaluate(findOverflowingElements)).toEqual([]);
    await app.button(texts["grading.new"]).evaluate((button) => button.scrollIntoView());
    await page.screenshot({ path: info.outputPath("phone.png") });

    await app.press(texts["grading.select_version_for_all"].replace("{n}", "1"), texts["grading.count_this"]);
    await expectTotals(app, "s1=0 s3=10 s4=10 s5=0");
    await page.reload();
    await expectTotals(app, "s1=0 s3=10 s4=10 s5=0");
    const csv = (await app.download(app.button(texts["grading.csv"]))).bytes.toString();
    expect(csv).toContain("s3.zip/张三.json");

    await app.press(texts["grading.delete"]);
    await expectTotals(app, "s1=0 s3=10 s4=10 s5=0");
    await page.waitForTimeout(700);
    await app.press(texts["grading.confirm_delete"]);
    await expectTotals(app, "");
    expect(
      await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("homework.class"))),
    ).toEqual([]);
  });
}

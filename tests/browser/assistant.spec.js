// A teaching assistant's workflow, by keyboard alone: a graph is imported, assigned, distributed and graded.
import { readFileSync } from "node:fs";
import { expect, test, useSharedContext } from "./fixtures.js";

const EDGES = "from,to,cost\nS,A,2\nS,B,1\nS,D,5\nA,C,3\nA,D,1\nB,D,5\nB,G,10\nC,G,7\nD,G,4\n";
const H = "node,h\nS,6\nA,5\nB,7\nC,4\nD,3\nG,0\n";
const MAX_TAB_PRESSES = 40;

/** Moves the focus to `control` with Tab, or with Shift+Tab if it precedes the focused element. */
async function tabTo(control) {
  const chooseKey = (target) => {
    if (target === document.activeElement) return null;
    return target.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING
      ? "Shift+Tab"
      : "Tab";
  };
  const handle = await control.elementHandle();
  for (let tabs = 0, key; tabs < MAX_TAB_PRESSES && (key = await handle.evaluate(chooseKey)); tabs++)
    await control.page().keyboard.press(key);
  await expect(control).toBeFocused();
}

async function press(app, ...names) {
  for (const name of names) {
    await tabTo(app.button(name));
    await app.pressKeys("Enter");
  }
}

/** Types over a field's text, or picks a list's option by its first letters. */
async function type(control, text) {
  await tabTo(control);
  await control.page().keyboard.type(text);
}

async function chooseFiles(app, button, files) {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), press(app, button)]);
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
  );
}

async function downloadText(app, button) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), press(app, button)]);
  return readFileSync(await download.path(), "utf8");
}

test.describe("by keyboard alone", () => {
  test.describe.configure({ mode: "serial" });
  const openApp = useSharedContext({ viewport: { width: 1366, height: 768 } });
  let app, order, link, submission, rejected;

  test("a graph and its heuristic are imported from CSV files", async () => {
    app = await openApp();
    await app.open();
    await press(app, "File");
    await chooseFiles(app, "Open…", { "roads.csv": EDGES, "h.csv": H });
    const dialog = app.root.getByRole("dialog");
    await type(dialog.getByLabel("Start", { exact: true }), "S");
    await expect(dialog.getByLabel("Goal", { exact: true })).toHaveValue("G");
    await type(dialog.getByLabel("Edge direction", { exact: true }), "All d");
    await expect(dialog).toContainText("9, directed");
    await press(app, "Open");
    await expect(app.button("File")).toBeFocused();
    await type(app.root.locator(".sl-options > summary"), "\n");
    await type(app.select("Textbook"), "Berkeley");
  });

  test("the imported graph becomes an assignment with a link", async () => {
    await press(app, "Homework", "Create assignment", "New assignment");
    await type(app.field("Title"), "Week 1");
    await press(app, "Add question", "Path and cost");
    await type(app.select("Problem"), "The problem");
    await expect(app.select("Textbook")).toHaveValue("cs188");
    await press(app, "Add question", "Expansion order");
    await type(app.select("Textbook"), "Berkeley");
    await press(app, "Preview");
    await type(app.field("Preview as student ID"), "007\n");
    await press(app, "Solution");
    const steps = app.root.locator(".sl-hw-steps li");
    await expect(steps.last()).toContainText("G");
    order = (await steps.allTextContents()).map((step) => step.slice(-1));
    await press(app, "Publish");
    link = await app.field("Link for students").inputValue();
  });

  test("a student answers it and saves a submission", async () => {
    const student = await openApp();
    await student.page.goto(link);
    await type(student.field("Student ID"), "007");
    await type(student.field("Name"), "=1+1\n");
    await type(student.field("Path"), "S-A-D-G");
    await type(student.field("Cost"), "7");
    await press(student, "Next question");
    await type(student.field("Order"), order.join(" "));
    await press(student, "Submit");
    submission = await downloadText(student, "Save submission file");
    await student.page.close();
  });

  test("grading rejects duplicate, damaged and foreign submissions", async () => {
    await press(app, "Grade submissions");
    await chooseFiles(app, "Choose files…", {
      "first.json": submission.replace("S-A-D-G", "S-D-G"),
      "second.json": submission,
      "cut.json": submission.slice(0, 99),
      "other.json": JSON.stringify({ ...JSON.parse(submission), assignment: "week-0" }),
    });
    await expect(app.root.getByText("1 student graded")).toBeVisible();
    rejected = app.root.locator(".sl-hw-refused li");
    await expect(rejected).toHaveText([
      /^second.json A second submission from 007/,
      /^cut.json The submission is damaged/,
      /^other.json .*another assignment/,
    ]);
  });

  test("a duplicate can replace the counted submission, in the CSV and in the review", async () => {
    await press(app, "Count this one instead");
    await expect(rejected.filter({ hasText: "first.json" })).toHaveCount(1);
    const rows = (await downloadText(app, "Save as CSV")).trim().split("\r\n");
    expect(rows[1]).toBe(`"=""007""","'=1+1",10,10,20,100,"","second.json",""`);
    expect(
      rows
        .slice(2)
        .map((row) => row.match(/\w+\.json/)[0])
        .sort(),
    ).toEqual(["cut.json", "first.json", "other.json"]);
    await press(app, "007");
    await expect(app.page.getByText("Total: 20 of 20")).toBeVisible();
  });
});

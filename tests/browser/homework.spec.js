// Homework from end to end: created, answered, submitted and graded, and inside a course site.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { unzipSync } from "fflate";
import { App } from "./app.js";
import { expectAccessible, findOverflowingElements } from "./checks.js";
import { expect, PHONE, test, useSharedContext } from "./fixtures.js";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const SCORM_AGAIN = new URL("node_modules/scorm-again/dist/scorm12.min.js", import.meta.url);

async function openTab(app, address = "tab=homework") {
  await app.page.goto(`${app.site}index.html#${address}`);
  await expect(app.root.locator(".sl-homework")).toBeVisible();
}

async function signIn(app, id, name) {
  await app.field("Student ID").fill(id);
  await app.fill("Name", name);
}

/** Builds an assignment of two fixed questions on the five cities, and one generated for each student. */
async function buildAssignment(app) {
  await openTab(app, "example=five-cities&tab=homework");
  await app.press("Create assignment", "New assignment");
  await app.fill("Title", "Week <1>");
  for (const kind of ["Path and cost", "OPEN and CLOSED"]) {
    await app.press("Add question", kind);
    await app.choose("Problem", "fixed");
    await app.choose("Textbook", "nilsson");
  }
  await app.press("Add question", "Expansion order");
  await app.choose("Algorithm", "bfs");
  await app.fill("Points", "5");
  await expect(app.root.locator(".sl-hw-sample svg")).toBeVisible();
}

const openQuestion = (app, nth) => app.root.getByRole("button", { name: new RegExp(`^Question ${nth}`) }).click();
const findFeedback = (app) => app.root.locator(".sl-hw-feedback");

test.describe("an assignment from the builder to the CSV", () => {
  test.describe.configure({ mode: "serial" });
  const openInstructorApp = useSharedContext();
  const openStudentApp = useSharedContext(PHONE);
  let app, student, key, link, file, submission, code, files, csv;

  test("the builder previews a solution, and gives a link and a file", async () => {
    app = await openInstructorApp();
    await buildAssignment(app);
    await expectAccessible(app.page, "the builder");
    await app.press("Preview");
    await app.fill("Preview as student ID", "007");
    await app.press("Solution");
    key = (await app.root.locator(".sl-hw-steps li").allTextContents()).map((step) => step.slice(-1));
    await app.press("Publish");
    link = await app.field("Link for students").inputValue();
    file = await app.download(app.button("Save assignment file"));
  });

  test("a wrong path gets partial credit, and its mistake is named", async () => {
    student = await openStudentApp();
    await student.page.goto(link);
    await signIn(student, "００7", "张三");
    await expect(student.button("Solution")).toHaveCount(0);
    for (const vertex of "ACBDE") await student.button(vertex).tap();
    await student.field("Cost").fill("8");
    await student.press("Check");
    await expect(findFeedback(student)).toContainText("3.33 of 10.");
    await expect(findFeedback(student)).toContainText("gave the expansion order instead of the path");
    await expect(student.root.locator(".sl-vertex:has(.sl-hw-wrong)")).toContainText("B");
  });

  test("lists survive a reload, and their first wrong step is reported", async () => {
    await openQuestion(student, 2);
    await student.root.getByTitle("Pop A", { exact: true }).click();
    for (const [vertex, g] of [
      ["C", "3"],
      ["B", "5"],
    ]) {
      await student.button(vertex, student.root.locator(".sl-hw-editor")).tap();
      await student.enter(g);
    }
    await student.page.reload();
    await openQuestion(student, 2);
    await expect(student.field("g of B")).toHaveValue("5");
    await student.press("Check");
    await expect(findFeedback(student)).toContainText(
      "The first incorrect step is 1. The value of B is missing or incorrect.",
    );
    expect(await student.page.evaluate(findOverflowingElements)).toEqual([]);
    await expectAccessible(student.page, "lists on a phone");
  });

  test("a submission file contains no score", async () => {
    await openQuestion(student, 3);
    await student.field("Order").fill(key.join("、").toLowerCase());
    await student.press("Submit");
    submission = await student.download(student.button("Save submission file"));
    expect(submission.bytes.toString()).not.toMatch(/score|points/);
  });

  test("a second student starts with no answers, and gets a submission code", async () => {
    await student.press("Switch student");
    await signIn(student, "2026002", "=1+1");
    await expect(student.field("Path")).toHaveValue("");
    await student.field("Path").fill("a→c→d→e");
    await student.press("Submit", "Submit now");
    code = await student.field("Submission code").inputValue();
    await student.page.close();
  });

  test("grading reads files and codes, and rejects duplicate and damaged submissions", async () => {
    files = {
      "007.json": submission.bytes,
      "again.json": submission.bytes,
      "cut.json": submission.bytes.subarray(0, 99),
      "Paste 1": code,
    };
    await app.press("Grade submissions");
    const chosen = Object.entries(files)
      .slice(0, 3)
      .map(([name, buffer]) => ({ name, buffer, mimeType: "application/json" }));
    await app.root.locator("input[data-hand-ins]").setInputFiles(chosen);
    await expect(app.root.getByText("1 student graded")).toBeVisible();
    await app.root.locator(".sl-hw-intake textarea").fill(`Mine: ${code}`);
    await app.press("Grade these codes");
    await expect(app.root.locator(".sl-hw-refused li")).toHaveText([
      /^again.json A second submission from 007/,
      /^cut.json The submission is damaged/,
    ]);
    await expectAccessible(app.page, "the class");
  });

  test("the CSV has each student's scores, and escapes formulas", async () => {
    csv = (await app.download(app.button("Save as CSV"))).bytes.toString();
    expect(csv.split("\r\n").slice(1, 3)).toEqual([
      `"=""007""","张三",3.33,1.11,5,9.44,37.76,"Q1: gave the expansion order instead of the path","007.json",""`,
      `2026002,"'=1+1",6.67,0,0,6.67,26.68,"","Paste 1",""`,
    ]);
  });

  test("a student's answer can be replayed", async () => {
    await app.press("007");
    await openQuestion(app, 3);
    await app.press("Previous step");
    await expect(app.root.locator(".sl-hw-steps li")).toHaveCount(key.length - 1);
  });

  test("the command line writes the same CSV", async () => {
    const cwd = test.info().outputPath();
    mkdirSync(cwd, { recursive: true });
    for (const [name, bytes] of Object.entries({ ...files, "week.json": file.bytes }))
      writeFileSync(`${cwd}/${name}`, bytes);
    const options = { cwd, env: { ...process.env, LC_ALL: "C" }, stdio: "pipe", encoding: "utf8" };
    expect(execFileSync(`${ROOT}target/debug/searchlab`, ["grade", "week.json", ...Object.keys(files)], options)).toBe(
      csv,
    );
  });
});

test.describe("the SCORM package", () => {
  test.describe.configure({ mode: "serial" });
  let unpacked, launch, first, second;

  test("its manifest has the title and the launch file", async ({ app, page }) => {
    await buildAssignment(app);
    await app.press("Publish");
    unpacked = unzipSync((await app.download(app.button("Save SCORM zip"))).bytes);
    const manifest = Buffer.from(unpacked["imsmanifest.xml"]).toString();
    const parseManifest = (xml) => {
      const parsed = new DOMParser().parseFromString(xml, "text/xml");
      return [parsed.querySelector("title").textContent, parsed.querySelector("resource").getAttribute("href")];
    };
    const [title, launchFile] = await page.evaluate(parseManifest, manifest);
    launch = launchFile;
    expect(title).toBe("Week <1>");
  });

  /** Runs `work` in a player with the data `cmi`, and returns the committed data. Each launch has empty storage. */
  async function launchPackage({ browser, site }, cmi, work) {
    const context = await browser.newContext({ locale: "en-GB" });
    const host = await context.newPage();
    const start = `window.API = new Scorm12API({ logLevel: 5 }); API.loadFromJSON(${JSON.stringify({ cmi })});
      API.on("LMSCommit", () => { window.committed = JSON.parse(JSON.stringify(API.cmi)); });`;
    const body = `<meta charset="utf-8"><script>${readFileSync(SCORM_AGAIN)}</script><script>${start}</script>
      <iframe src="${launch}" width="1200" height="680"></iframe>`;
    await host.route(`${site}lms/player`, (route) => route.fulfill({ contentType: "text/html", body }));
    await host.route(`${site}lms/${launch}`, (route) =>
      route.fulfill({ contentType: "text/html", body: Buffer.from(unpacked[launch]) }),
    );
    await host.goto(`${site}lms/player`);
    await work(new App(host, site, host.frameLocator("iframe").locator("#sl-root")), host);
    await host.evaluate(() => (document.querySelector("iframe").src = "about:blank"));
    await host.waitForFunction(() => window.API.isTerminated());
    const committed = await host.evaluate(() => window.committed);
    await context.close();
    expect(committed.suspend_data.length).toBeLessThanOrEqual(4096);
    return committed;
  }
  const learner = { student_id: "s042", student_name: "李, 四" };

  test("an unfinished attempt is suspended without a score", async ({ browser, site }) => {
    first = await launchPackage({ browser, site }, { core: learner }, async (student) => {
      await expect(student.root.getByText("s042 李, 四")).toBeVisible();
      await student.field("Path").fill("A C D E");
    });
    expect(first.core).toMatchObject({ lesson_status: "incomplete", exit: "suspend", score: { raw: "" } });
  });

  test("a resumed attempt has its answers, and reports the score", async ({ browser, site }) => {
    second = await launchPackage(
      { browser, site },
      { suspend_data: first.suspend_data, core: { ...learner, lesson_status: "incomplete" } },
      async (student, host) => {
        await expect(student.field("Path")).toHaveValue("A C D E");
        await student.field("Cost").fill("8");
        await student.press("Submit", "Submit now");
        await host.waitForFunction(() => window.API.isTerminated());
      },
    );
    expect(second.core).toMatchObject({ lesson_status: "completed", score: { raw: "40" } });
  });

  test("review mode shows the total, and allows no changes", async ({ browser, site }) => {
    await launchPackage(
      { browser, site },
      { suspend_data: second.suspend_data, core: { ...learner, lesson_mode: "review" } },
      async (student, host) => {
        await expect(student.root.getByText("Total: 10 of 25")).toBeVisible();
        await expect(student.button("Edit my answers")).toHaveCount(0);
        await host.evaluate(() => window.API.LMSCommit(""));
      },
    );
  });
});

test("a SPLICE host is sent the score and the work, and returns the work", async ({ app, page, site }) => {
  await buildAssignment(app);
  await app.press("Publish");
  const link = await app.field("Link for students").inputValue();
  const script = `onmessage = ({ data, source }) => {
    if (data.subject === "SPLICE.reportScoreAndState") sessionStorage.last = JSON.stringify(data);
    const state = JSON.stringify(JSON.parse(sessionStorage.last ?? "{}").state ?? null);
    if (data.subject === "SPLICE.getState") {
      source.postMessage({ ...data, subject: "SPLICE.getState.response", state, user_id: 17 }, "*");
    }
  }`;
  const body = `<script>${script}</script>
    <iframe sandbox="allow-scripts" src="${link}" width="1200" height="680"></iframe>`;
  await page.route(`${site}book`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${site}book`);
  const student = new App(page, site, page.frameLocator("iframe").locator("#sl-root"));
  await student.field("Cost").fill("8");
  await student.press("Submit", "Submit now");
  await expect
    .poll(() => page.evaluate(() => JSON.parse(sessionStorage.last ?? "{}")))
    .toMatchObject({ score: 0.1332, state: { student: "17" } });
  await page.reload();
  await expect(student.root).toContainText("The course site has received this submission.");
  await expect(student.root).toContainText("Total: 3.33 of 25");
});

test("practice needs no setup, and works by keyboard", async ({ app, page }) => {
  await openTab(app);
  const findNode = (name) => app.button(new RegExp(`^${name}\\b`), app.root.locator(".sl-hw-map"));
  await findNode("S").focus();
  await app.pressKeys("Enter");
  await app.press("Hint", "Hint");
  const next = (await findFeedback(app).textContent()).match(/the next node popped is (\w)\./)[1];
  await findNode(next).focus();
  await app.pressKeys("Space");
  await app.press("Check");
  await expect(app.root.locator(".sl-hw-steps [aria-label=correct]")).toHaveCount(2);

  await app.choose("Question type", "tree");
  await app.choose("Problem", "puzzle");
  const tree = app.root.getByRole("group", { name: "Your search tree" });
  await expect(tree.locator(".sl-card")).toHaveCount(1);
  await expect(app.root.locator(".sl-hw-states figcaption")).toHaveText(["Start", "Goal"]);
  await tree.getByRole("button").click();
  await app.root.locator(".sl-hw-offer").first().click();
  await expect(tree.locator(".sl-card")).toHaveCount(2);
  await expectAccessible(page, "a tree");
  await app.press("Solution", "View in Explore");
  await expect(app.slider).toBeVisible();
});

test("a worksheet prints alone, with its key after it", async ({ app, page }) => {
  await buildAssignment(app);
  await app.press("Print");
  await app.fill("Student IDs, or versions such as A B C (up to 60)", "A，B");
  await page.emulateMedia({ media: "print" });
  const sheets = app.root.locator(".sl-hw-sheet");
  await expect(sheets).toContainText(["version: A", "version: B", "Answer key for A", "Answer key for B"]);
  await expect(sheets.first()).not.toContainText("A, C, D, E");
  await expect(sheets.last()).toContainText("A, C, D, E");
  await expect(app.root.locator("button:visible")).toHaveCount(0);
});

// A student's work inside mocks of Moodle, Open edX and Runestone, and in a browser with no free storage.
import { text } from "node:stream/consumers";
import { App } from "./app.js";
import { expectAccessible } from "./checks.js";
import { installMoodle, installOpenEdx, installRunestone } from "./course-site-stand-ins.js";
import { DIST, expect } from "./fixtures.js";
import { locateFramedApp, test as base } from "./hosts.js";

const STATUS = "cmi.core.lesson_status";
const SCORE = "cmi.core.score.raw";
const ASSIGNMENT = {
  searchlab: "assignment",
  version: 1,
  generator: 1,
  id: "quiz",
  title: "Quiz",
  feedback: "check",
  questions: [{ ask: "choice", text: "Which is optimal?", options: ["Greedy", "Uniform cost"], correct: [2] }],
};

const test = base.extend({
  /** The part of the assignment's link from `#` on. */
  fragment: async ({ app, page, site }, use) => {
    await page.goto(`${site}index.html#tab=homework`);
    await app.press("Create assignment");
    await app.openFile("quiz.json", JSON.stringify(ASSIGNMENT));
    await app.press("Publish");
    const { hash } = new URL(await app.field("Link for students").inputValue());
    await page.goto("about:blank");
    await use(hash);
  },

  /** A SCORM server. `launch(installPlayer, mode)` opens the assignment in that player. */
  server: async ({ fragment, host, page, site }, use) => {
    const server = { values: {}, isLoginExpired: false, isUnreachable: false };
    host.serveDirectory("/package/", DIST);
    host.handle("/save", async (request, response) => {
      const changes = JSON.parse(await text(request));
      if (server.isUnreachable) return response.destroy();
      if (!server.isLoginExpired) Object.assign(server.values, changes);
      response.end(server.isLoginExpired ? "<!doctype html>Log in" : "true");
    });
    server.launch = async (installPlayer, mode = "normal") => {
      const values = { ...server.values, "cmi.core.student_id": "s1", "cmi.core.lesson_mode": mode };
      const script = `<script>(${installPlayer})(${JSON.stringify(values)}, "/save")</script>`;
      await page.goto(
        host.page(
          `${script}<iframe title="Quiz" src="/package/index.html${fragment}" width="1200" height="680"></iframe>`,
        ),
      );
      return locateFramedApp(page, site);
    };
    await use(server);
  },
});

const getOption = (app, name) => app.root.getByRole("radio", { name });

async function signIn(app, id, name) {
  await app.field("Student ID").fill(id);
  await app.fill("Name", name);
}

/** Removes from `pageErrors` the console's reports of the requests that a test made fail. */
function removeNetworkErrors(pageErrors) {
  pageErrors.splice(0, pageErrors.length, ...pageErrors.filter((error) => !error.includes("net::ERR_")));
}

for (const [failure, expectedText] of [
  ["isLoginExpired", "could not be sent to the course site"],
  ["isUnreachable", "cannot confirm that it arrived"],
]) {
  test(`Moodle is sent a lost submission at the next launch: ${failure}`, async ({ server, page, pageErrors }) => {
    let student = await server.launch(installMoodle);
    await getOption(student, "Greedy").check();
    await expect.poll(() => server.values["cmi.suspend_data"]).toContain('[[["0"]]]');
    server[failure] = true;
    await getOption(student, "Uniform cost").check();
    await student.press("Submit", "Submit now");
    await expect(student.root).toContainText(expectedText);
    await expect(student.field("Submission code")).toHaveValue(/^SLH-/);
    await page.goto("about:blank");
    expect(server.values[STATUS]).toBe("incomplete");

    server[failure] = false;
    await server.launch(installMoodle);
    await expect.poll(() => server.values).toMatchObject({ [STATUS]: "completed", [SCORE]: "100" });
    student = await server.launch(installMoodle, "review");
    await expect(student.root).toContainText("The course site has received this submission.");
    removeNetworkErrors(pageErrors);
  });
}

test("Moodle is sent an offline submission when the network returns", async ({ server, context, pageErrors }) => {
  const student = await server.launch(installMoodle);
  await getOption(student, "Uniform cost").check();
  await context.setOffline(true);
  await student.press("Submit", "Submit now");
  await expect(student.root).toContainText("could not be sent to the course site");
  expect(server.values[STATUS]).toBe("incomplete");
  await context.setOffline(false);
  await expect.poll(() => server.values).toMatchObject({ [STATUS]: "completed", [SCORE]: "100" });
  await expect(student.root).toContainText("Your submission was sent");
  removeNetworkErrors(pageErrors);
});

for (const [name, installPlayer, mode] of [
  ["Moodle's preview", installMoodle, "browse"],
  ["Open edX", installOpenEdx, "normal"],
]) {
  test(`${name} shows finished work and does not change its grade`, async ({ server, page, pageErrors }) => {
    let student = await server.launch(installPlayer);
    await getOption(student, "Uniform cost").check();
    await student.press("Submit", "Submit now");
    await expect(student.root).toContainText("Your submission was sent");
    student = await server.launch(installPlayer, mode);
    await expect(student.root).toContainText("The course site has received this submission.");
    await expect(student.button(/^(Edit my answers|Submit)$/)).toHaveCount(0);
    await page.evaluate(() => document.querySelector("iframe").remove());
    expect(server.values).toMatchObject({ [STATUS]: "completed", [SCORE]: "100" });
    removeNetworkErrors(pageErrors);
  });
}

test("Runestone is sent one score, on submission", async ({ fragment, host, page, site }) => {
  await page.clock.install();
  // The frame has the host's origin, since the test browser blocks storage in a cross-site frame.
  host.serveDirectory("/package/", DIST);
  await page.goto(
    host.page(
      `<script>(${installRunestone})()</script>
        <iframe src="/package/index.html${fragment}" width="1200" height="680"></iframe>`,
    ),
  );
  const student = locateFramedApp(page, site);
  const readScores = () =>
    page.evaluate(() => JSON.parse(sessionStorage.reports ?? "[]").map((report) => report.score));
  await signIn(student, "1", "Ann");
  for (const option of ["Greedy", "Uniform cost"]) {
    await getOption(student, option).check();
    await page.clock.runFor(1000);
  }
  await page.reload();
  await expect(getOption(student, "Uniform cost")).toBeChecked();
  await student.press("Submit", "Submit now");
  await expect.poll(readScores).toEqual([1]);
  await expect(student.button("Edit my answers")).toHaveCount(0);
  await page.reload();
  await expect(student.root).toContainText("The course site has received this submission.");
  expect(await readScores()).toEqual([1]);
});

test("a SPLICE frame without storage says so, and offers a backup code", async ({ fragment, host, page, site }) => {
  const frame = `<iframe sandbox="allow-scripts" src="${site}index.html${fragment}"
    width="1200" height="680"></iframe>`;
  await page.goto(host.page(`<script>(${installRunestone})()</script>${frame}`));
  const student = locateFramedApp(page, site);
  await signIn(student, "1", "Ann");
  await getOption(student, "Greedy").check();
  await expect(student.root).toContainText("Press Save answers or copy the code");
  await student.disclose("Copy my answers as a code");
  await expect(student.field("Backup code")).toHaveValue(/^SLH-/);
});

test("a double click on Start does not pass the warning about a classmate's id", async ({
  app,
  fragment,
  page,
  site,
}) => {
  await page.goto(`${site}index.html${fragment}`);
  await signIn(app, "1", "Ann");
  await getOption(app, "Greedy").check();
  await app.press("Switch student");
  await app.field("Student ID").fill("1");
  for (const name of ["Bob", ""]) {
    await app.field("Name").fill(name);
    await expect(app.alert).toHaveCount(0);
    await app.button("Start").dblclick();
    await expect(app.alert).toContainText("They may be a classmate’s");
  }
  await expectAccessible(page, "the warning about an id");
  await app.press("This is my ID");
  await expect(getOption(app, "Greedy")).toBeChecked();
});

test("with storage full, answers are saved to a file and restored from it", async ({ app, fragment, page, site }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto(`${site}index.html${fragment}`);
  await signIn(app, "1", "Ann");
  await getOption(app, "Greedy").check();
  await expect(app.root).toContainText("Press Save answers or copy the code");
  const file = await app.download(app.button("Save answers"));
  await page.reload();
  await app.openFile(file.name, file.bytes);
  await expect(getOption(app, "Greedy")).toBeChecked();

  await getOption(app, "Uniform cost").check();
  await app.openFile(file.name, file.bytes);
  await expect(getOption(app, "Uniform cost")).toBeChecked();
  await expectAccessible(page, "a conflicting file");
  await app.press("Use the other answers");
  await expect(getOption(app, "Greedy")).toBeChecked();
  await app.press("Undo restore");
  await expect(getOption(app, "Uniform cost")).toBeChecked();
});

test("a second tab shows each answer as it is given", async ({ app, context, fragment, site }) => {
  const second = new App(await context.newPage(), site);
  for (const tab of [app, second]) {
    await tab.page.goto(`${site}index.html${fragment}`);
    await signIn(tab, "1", "Ann");
  }
  await getOption(app, "Greedy").check();
  await expect(getOption(second, "Greedy")).toBeChecked();
  await getOption(second, "Uniform cost").check();
  await expect(getOption(app, "Uniform cost")).toBeChecked();
});

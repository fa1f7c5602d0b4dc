// A student alone with a phone: from a shared link, through the course, to a submitted assignment.
import { findOverflowingElements } from "./checks.js";
import { expect, PHONE, test, useSharedContext } from "./fixtures.js";

const DOUBLE_TAP_INTERVAL_MS = 600;

test.use(PHONE);

const findFeedback = (app) => app.root.locator(".sl-hw-feedback");

/** Taps buttons by their whole name, or by a pattern. */
async function tap(app, ...names) {
  for (const name of names) await app.button(name).tap();
}

test("the note and Predict in a shared link show why A* continues past the goal", async ({ app, page }) => {
  const predictNode = async (vertex) => {
    // Two quick taps at one position are a double tap, which answers only once.
    await page.waitForTimeout(DOUBLE_TAP_INTERVAL_MS);
    await app.vertex(vertex).tap();
  };
  await app.open("lang=zh&example=romania");
  await tap(app, "问题与算法", "本例看点", "问题与算法");
  await expect(app.root).toContainText("A* 算法每次选 f = g + h 最小的节点");
  await expect(app.root.getByText("Pitesti 还在 OPEN 表中")).toBeHidden();

  await tap(app, "预测下一步");
  for (const vertex of ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Bucharest"]) await predictNode(vertex);
  await expect(app.narration).toContainText("Bucharest 的 f = 450，而 Pitesti 的 f = 417");
  await app.expectStep(4, "?");
  await tap(app, "答案");
  await expect(app.root.getByText("Pitesti 还在 OPEN 表中")).toBeVisible();

  await predictNode("Pitesti");
  await expect.poll(() => app.rows("OPEN")).toContain("Bucharest | Pitesti | 418 | 0 | 418");
  await predictNode("Bucharest");
  await expect(app.narration).toContainText("已预测 6 步，一次答对 5 步");
  await expect(app.narration).toContainText("代价 418：Arad → Sibiu → Rimnicu → Pitesti → Bucharest");
  expect(await page.evaluate(findOverflowingElements)).toEqual([]);

  await tap(app, "English", "Next example");
  await expect(app.root.getByText(/^12 of \d+$/)).toBeVisible();
});

async function signIn(phone, id) {
  await phone.field("学号").fill(id);
  await tap(phone, "开始作答");
}
async function startAssignment(phone) {
  await phone.page.goto(`${phone.site}index.html#lang=zh&tab=homework`);
  await tap(phone, "做作业", /^启发式搜索/);
  await signIn(phone, "2026001");
}

test.describe("a built-in assignment", () => {
  test.describe.configure({ mode: "serial" });
  const openApp = useSharedContext(PHONE);
  let app, reopenedApp;

  test("checking a value names the mistake", async () => {
    app = await openApp();
    await startAssignment(app);
    await expect(app.root).toContainText("243 17_ 865");
    await expect(app.button(/^(提示|解答)$/)).toHaveCount(0);
    for (const [h, expectedText] of [
      ["8", "把空格也当作棋子计入"],
      ["5", "混淆了错放的棋子数和曼哈顿距离"],
      ["h=７", "全对"],
    ]) {
      await app.field("h").fill(h);
      await tap(app, "检查");
      await expect(findFeedback(app)).toContainText(expectedText);
    }
  });

  test("checking the lists reports the first wrong step", async () => {
    // F stays at 17 in the second iteration, though the edge from E makes it 15.
    await tap(app, /^第 4 题/);
    for (const [node, successors] of [
      ["S", { E: "14", F: "17" }],
      ["E", { A: "14", B: "16" }],
    ]) {
      await app.root.getByTitle(`取出 ${node}`, { exact: true }).tap();
      for (const [vertex, f] of Object.entries(successors)) {
        await app.button(vertex, app.root.locator(".sl-hw-editor")).tap();
        await app.enter(f);
      }
    }
    await tap(app, "检查");
    await expect(findFeedback(app)).toContainText(/第 2 步.*F 的值没有填写或不对/);
    await app.page.close();
  });

  test("the answers are restored in a new tab, and can be corrected", async () => {
    reopenedApp = await openApp();
    await startAssignment(reopenedApp);
    await tap(reopenedApp, "这是我的学号");
    await expect(reopenedApp.field("h")).toHaveValue("h=７");
    await tap(reopenedApp, /^第 4 题/);
    await reopenedApp.field(/^F 的 ?f/).fill("15");
    await reopenedApp.field("F 的父节点").fill("e");
    await tap(reopenedApp, "检查");
    await expect(findFeedback(reopenedApp)).toContainText("搜索还没有结束");
    await expect(findFeedback(reopenedApp)).not.toContainText("不对");
  });

  test("a second student gets another instance and no answers", async () => {
    await tap(reopenedApp, "切换学生");
    await signIn(reopenedApp, "2026002");
    await expect(reopenedApp.field("h")).toHaveValue("");
    await expect(reopenedApp.root).not.toContainText("243 17_ 865");
    await expect(reopenedApp.button(/已作答/)).toHaveCount(0);
  });

  test("submitting lists the unanswered questions, and saves a file", async () => {
    await tap(reopenedApp, "切换学生");
    await signIn(reopenedApp, "2026001");
    await tap(reopenedApp, "这是我的学号");
    await tap(reopenedApp, "交卷");
    await expect(reopenedApp.root.getByRole("dialog")).toContainText("第 2、3、5、6 题");
    await tap(reopenedApp, "确认交卷");
    await expect(reopenedApp.root).toContainText("本页不会替你提交");
    await expect(reopenedApp.button("解答")).toHaveCount(0);
    expect((await reopenedApp.download(reopenedApp.button("保存答卷文件"))).name).toBe("2026001-启发式搜索.json");
  });
});

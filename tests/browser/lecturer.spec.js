// An instructor's day, in Chinese on a small projector: the guided course, then material for slides and a course page.
import { expect } from "./fixtures.js";
import { locateFramedApp, test } from "./hosts.js";

test.use({ viewport: { width: 1024, height: 768 } });

const findRegion = (app, name) => app.root.getByRole("region", { name, exact: true });

async function openLesson(app, title) {
  await app.press("示例", title);
  await expect(findRegion(app, "本例看点").getByRole("heading")).toHaveText(title);
}

async function finish(app, outcome) {
  await app.press("跳到结尾");
  await expect(app.narration).toContainText(outcome);
}

test("the guided course gives the figures of the lectures, and its questions can be tried", async ({ app }) => {
  const notes = findRegion(app, "本例看点");
  await app.open("lang=zh");
  await app.press("示例", "从第一例开始", "演示", "下一步");
  await expect(app.currentLine).toBeInViewport();
  await finish(app, "代价 8：A → C → D → E");
  for (const [moves, expanded, generated] of [
    [5, 26, 46],
    [4, 16, 26],
    [5, 18, 34],
    [4, 9, 17],
  ]) {
    await app.press("下一例");
    await finish(app, `找到解，共 ${moves} 步`);
    await expect(findRegion(app, "节点计数")).toContainText(
      new RegExp(`已扩展\\s*${expanded}\\D*已生成\\s*${generated}(?!\\d)`),
    );
  }

  await app.press("下一例", "答案");
  await expect(notes).toContainText("A、B、E，代价为 9");
  await app.press("问题与算法");
  await app.choose("搜索算法", "bfs");
  await finish(app, "代价 9：A → B → E");
  await app.press("退出演示");

  await openLesson(app, "中国城市：A* 算法");
  await finish(app, "代价 2730");
  const statements = app.root.locator(".sl-procedure").getByRole("listitem");
  await expect(statements).toHaveCount(6);
  await expect(statements.nth(3)).toContainText(/最优解。\s*成立/);

  await openLesson(app, "八皇后");
  await app.press("问题与算法");
  await app.root.getByRole("checkbox", { name: "找出所有解", exact: true }).check();
  await finish(app, "找到 92 个解");
  await app.expectStep(2057, 2057);
});

test("a graph from a slide becomes a figure, a step table and part of a course page", async ({
  app,
  page,
  site,
  host,
}) => {
  await app.open("lang=zh&example=romania");
  await app.press("新建空图", "文本编辑");
  await app.field("图的文本形式").fill("S－A　３\nS→B：1\nA G 2\nB G 7\n起点：S\n终点：G\nh（A）＝2，h（B）＝3");
  await app.expectStep(0, 4);
  await finish(app, "代价 5：S → A → G");

  await app.press("保存或打印图形");
  const svg = await app.download(app.button("将地图保存为 SVG"));
  expect(String(svg.bytes)).toMatch(/<svg.*>G</s);
  await app.press("保存或打印图形");
  const png = await app.download(app.button("将地图保存为 PNG"));
  expect(png.bytes.toString("latin1", 1, 4)).toBe("PNG");

  await app.press("步骤表");
  const table = await app.download(
    app.button("Markdown", app.root.getByRole("group", { name: "保存为", exact: true })),
  );
  expect(String(table.bytes)).toContain("| 2 | B | A(5), G(8) | S, B |");

  await app.press("地图", "回到开头", "分享", "嵌入");
  await page.goto(host.page(await app.field("要粘贴的代码").inputValue()));
  const embedded = locateFramedApp(page, site);
  await embedded.press("下一步");
  await expect(embedded.sentence).toContainText("扩展 S");
  await finish(embedded, "代价 5：S → A → G");
});

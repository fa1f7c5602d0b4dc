// Takes the README's pictures from the built page. Run it with `./dev picture`.
import { chromium, launchOptions } from "../tests/browser/browser.js";

const browser = await chromium.launch(launchOptions);
for (const [lang, file] of [["en", "picture.png"], ["zh", "zh/picture.png"]]) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
  await page.goto(new URL(`../dist/index.html#example=lecture-ordered&lang=${lang}`, import.meta.url).href);
  await page.waitForFunction(() => window.searchlab);
  await page.evaluate(() => window.searchlab.seek(6));
  await page.screenshot({ path: new URL(file, import.meta.url).pathname });
}
await browser.close();

// Simulates a machine so slow that the next input event arrives before a deferred render resumes.
import { expect, test } from "./fixtures.js";

/** Makes every render seem slow, and suspends timers until `act` has finished. */
async function runSlowly(page, act) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.evaluate(() => {
    let time = Date.now();
    Date.now = () => (time += 50);
  });
  await act();
  await page.clock.resume();
}

test("a formula keeps each key, though it is wrong half-way", async ({ app, page }) => {
  await app.open();
  await app.choose("Heuristic", "formula");
  const field = app.field("Formula for h");
  await field.selectText();
  await runSlowly(page, () => page.keyboard.type("P +"));
  await expect(field).toHaveValue("P +");
  await expect(app.alert).toHaveCount(0);
  await page.keyboard.type(" 3S");
  await expect(field).toHaveValue("P + 3S");
});

test("each choice is drawn before the next is made", async ({ app, page }) => {
  await app.open("example=five-cities");
  await runSlowly(page, async () => {
    await app.choose("Algorithm", "dfs");
    await app.choose("Algorithm", "beam");
    await expect(app.field("Beam width")).toBeVisible();
    await app.press("Step forward");
    await expect(app.slider).toHaveValue("1");
  });
});

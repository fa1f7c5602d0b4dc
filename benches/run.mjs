// Runs the named suites, or all of them, in one Chromium. A suite is a module beside this one.
import { readdirSync } from "node:fs";
import { chromium, launchOptions } from "../tests/browser/browser.js";

const suiteNames = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".mjs") && file !== "run.mjs")
  .map((file) => file.replace(/\.mjs$/, ""));
const requested = process.argv.slice(2);
const unknown = requested.find((name) => !suiteNames.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Use any of: ${suiteNames.join(", ")}.`);
  process.exit(2);
}

const browser = await chromium.launch(launchOptions);
try {
  console.log(`Chromium ${browser.version()}`);
  for (const name of requested.length > 0 ? requested : suiteNames) {
    const { default: suite } = await import(`./${name}.mjs`);
    await suite(browser);
  }
} finally {
  await browser.close();
}

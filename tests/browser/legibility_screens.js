// The screens that the legibility test measures, and how one loaded page navigates between them.
import { readdirSync, readFileSync } from "node:fs";
import { loadLocale } from "./app.js";

const EXAMPLES_DIRECTORY = new URL("../../static/examples/", import.meta.url);
const COMPARED_RUN_COUNT = 4;
const LAST_STEP = 999_999_999;

export const EXAMPLE_NAMES = readdirSync(EXAMPLES_DIRECTORY).map((name) => name.replace(/\.json$/, ""));
export const VIEWS = ["map", "tree", "both", "graph", "space", "table", "solution"];
export const LANGS = ["en", "zh"];
export const VIEWPORTS = [
  { width: 1366, height: 768 },
  { width: 1024, height: 768 },
  { width: 640, height: 420, isEmbedded: true },
  { width: 390, height: 844 },
];

export const loadExample = (name) => JSON.parse(readFileSync(new URL(`${name}.json`, EXAMPLES_DIRECTORY), "utf8"));

const needsPython = ({ problem, strategy }) => problem.kind === "python" || Boolean(strategy.heuristic?.python);
/** `python_features.spec.js` checks these in one page, which starts Python once. */
export const PYTHON_EXAMPLE_NAMES = EXAMPLE_NAMES.filter((name) => needsPython(loadExample(name)));
export const BUILTIN_EXAMPLE_NAMES = EXAMPLE_NAMES.filter((name) => !PYTHON_EXAMPLE_NAMES.includes(name));

/** Resolves once no search, DOM mutation or finite animation is pending. It runs in the page. */
async function waitUntilIdle() {
  const IDLE_FRAME_COUNT = 3;
  let idleFrameCount = 0;
  const observer = new MutationObserver(() => (idleFrameCount = 0));
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  const isRunning = (animation) =>
    animation.playState === "running" && Number.isFinite(animation.effect.getComputedTiming().endTime);
  while (idleFrameCount < IDLE_FRAME_COUNT) {
    await new Promise(requestAnimationFrame);
    const isBusy =
      document.querySelector(".sl-narration progress, .sl-python-progress, [aria-busy=true]") || document.getAnimations().some(isRunning);
    idleFrameCount = isBusy ? 0 : idleFrameCount + 1;
  }
  observer.disconnect();
}

/** Shows screens in one page by changing its fragment, which is far quicker than loading the page for each. */
export class ScreenNavigator {
  #navigationCount = 0;

  constructor(page, viewport) {
    Object.assign(this, { page, viewport });
  }

  async load(site) {
    await this.page.setViewportSize({ width: this.viewport.width, height: this.viewport.height });
    await this.page.goto(`${site}index.html#example=five-cities`);
    await this.page.waitForFunction(() => window.searchlab);
  }

  waitUntilIdle() {
    return this.page.evaluate(waitUntilIdle);
  }

  async navigate(fragment) {
    // The app ignores `navigation`, which makes each fragment differ from the previous one.
    const suffix = `${this.viewport.isEmbedded ? "&embed=1" : ""}&navigation=${this.#navigationCount++}`;
    await this.page.evaluate((hash) => void (location.hash = hash), fragment + suffix);
    await this.waitUntilIdle();
  }

  /** Shows the last step of `example` in `view`. Returns `false` if the example does not have that view. */
  async showExample({ example, view, lang }) {
    await this.navigate(`example=${example}&view=${view}&lang=${lang}&step=${LAST_STEP}`);
    return (await this.page.locator(".sl-pictures").getAttribute("data-view")) === view;
  }

  /** Shows the last step of four runs on the map of Romania. */
  async showComparison(lang) {
    await this.navigate(`example=romania&tab=compare&lang=${lang}`);
    while ((await this.page.locator(".sl-run-column").count()) < COMPARED_RUN_COUNT) {
      await this.page.getByRole("button", { name: loadLocale(lang)["compare.add"] }).click();
      await this.waitUntilIdle();
    }
    await this.page.locator(".sl-run-column .sl-canvas").nth(COMPARED_RUN_COUNT - 1).waitFor();
    await this.seekToFraction(1);
  }

  /** Shows a homework question on the map of Romania. */
  async showHomework(lang) {
    const { problem, strategy } = loadExample("romania");
    const questions = [{ ask: "path", points: 10, problem, strategy }];
    const assignment = { searchlab: "assignment", version: 2, generator: 1, id: "map", title: "A*", questions };
    await this.navigate(`tab=homework&lang=${lang}`);
    const dataTransfer = await this.page.evaluateHandle((json) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([json], "assignment.json"));
      return transfer;
    }, JSON.stringify(assignment));
    await this.page.locator(".sl").dispatchEvent("drop", { dataTransfer });
    const signInFields = this.page.locator(".sl-homework").getByRole("textbox");
    const map = this.page.locator(".sl-hw-map");
    await this.page.getByText(assignment.title, { exact: true }).first().waitFor();
    if ((await map.count()) === 0) {
      await signInFields.nth(0).fill("007");
      await signInFields.nth(1).fill("Ada");
      await signInFields.nth(1).press("Enter");
    }
    await map.scrollIntoViewIfNeeded();
    await this.waitUntilIdle();
  }

  /** Moves the playback slider to `fraction` of the run. */
  async seekToFraction(fraction) {
    await this.page.locator(".sl-playback-controls input[type=range]").evaluate((slider, fraction) => {
      slider.value = Math.ceil(slider.max * fraction);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }, fraction);
    await this.waitUntilIdle();
  }

  /** Calls `check` with the step's name at the last step, which must be shown, and then at the middle step. */
  async visitSteps(check) {
    await check("last step");
    await this.seekToFraction(0.5);
    await check("middle step");
  }
}

// The page object of one app: its locators and user actions.
import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";

const LOCALES = new URL("../../static/locales/", import.meta.url);

/** Returns every message of the locale `lang`, by key. */
export function loadLocale(lang) {
  const directory = new URL(`${lang}/`, LOCALES);
  return Object.assign(
    {},
    ...readdirSync(directory).map((name) => JSON.parse(readFileSync(new URL(name, directory), "utf8"))),
  );
}

const LOCALE_TABLES = ["en", "zh"].map(loadLocale);

/** Returns the texts of the locale keys `keys` in both languages. */
const translateAll = (...keys) => LOCALE_TABLES.flatMap((table) => keys.map((key) => table[key]));
const matchAnyLanguage = (key) => new RegExp(`^(${translateAll(key).join("|")})$`);

const VIEW_LABELS = translateAll(
  ...["map", "tree", "both", "graph", "space", "table", "solution"].map((view) => `view.${view}`),
);
/** The playback controls that a narrow screen moves into a menu. */
const PLAYBACK_MENU_LABELS = translateAll("playback.first", "playback.last", "playback.unit", "playback.speed");

export async function getCenter(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export class App {
  constructor(page, site, root = page.locator("#sl-root")) {
    Object.assign(this, { page, site, root });
    this.slider = root.locator(".sl-scrubber").getByRole("slider");
    this.narration = root.locator(".sl-narration");
    this.sentence = root.locator(".sl-sentence");
    this.alert = root.getByRole("alert").filter({ hasText: /./ });
    this.inspector = root.getByRole("region", { name: "Selection" });
    this.setup = root.getByRole("region", { name: "Setup" });
    this.currentLine = root.locator("li[aria-current=step]");
    this.map = root.getByRole("application", { name: /^(Graph\.|图。)/ });
    this.tree = root.getByRole("application", { name: /^(Tree|Search graph)/ });
    this.cards = this.tree.locator(".sl-card");
    this.graphText = root.getByRole("textbox", { name: "Graph as text" });
  }

  async open(address = "") {
    await this.page.goto(`${this.site}index.html#${address}`);
    await this.page.waitForFunction(() => window.searchlab);
    await expect(this.slider).toBeVisible();
  }

  load(scenario) {
    return this.page.evaluate((scenario) => window.searchlab.load(scenario), scenario);
  }

  seek(step) {
    return this.page.evaluate((step) => window.searchlab.seek(step), step);
  }

  button(name, within = this.root) {
    return within.getByRole("button", { name, exact: true });
  }

  /** Presses each button in turn. On a narrow screen, it uses the view list or the playback menu that replaces it. */
  async press(...names) {
    for (const name of names) {
      const viewSelect = this.root.locator(".sl-view-select select");
      if (VIEW_LABELS.includes(name) && (await viewSelect.isVisible())) await viewSelect.selectOption({ label: name });
      else await this.#usePlaybackMenuIfNeeded(name, () => this.button(name).click());
    }
  }

  async #usePlaybackMenuIfNeeded(name, operateControl) {
    if (!PLAYBACK_MENU_LABELS.includes(name)) return operateControl();
    await expect(this.slider).toBeVisible();
    const menuButton = this.button(matchAnyLanguage("workspace.playback_options"));
    if (!(await menuButton.isVisible())) return operateControl();
    await menuButton.click();
    await operateControl();
    await this.pressKeys("Escape");
  }

  /** Opens the details panel, if it is collapsed, at the tab `aside`. */
  async showAside(aside) {
    const details = this.root.locator(".sl-details");
    await expect(details).toBeAttached();
    if (await details.isHidden()) {
      const switcherTab = matchAnyLanguage(aside === "tables" ? "aside.tables" : "aside.steps");
      await this.root.locator(".sl-rail[data-pane=details]").or(this.button(switcherTab)).click();
    }
    if ((await details.getAttribute("data-aside")) !== aside) {
      await this.button(matchAnyLanguage(`aside.${aside}`), details).click();
    }
  }

  /** Expands "Textbook and options" if it is collapsed. */
  async showOptions() {
    const options = this.root.locator(".sl-options");
    if ((await options.getAttribute("open")) === null) await options.locator("summary").click();
  }

  async pressKeys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  select(name) {
    return this.root.getByRole("combobox", { name, exact: true });
  }

  choose(name, value) {
    return this.#usePlaybackMenuIfNeeded(name, () => this.select(name).selectOption(value));
  }

  field(name, within = this.root) {
    return within.getByRole("textbox", { name, exact: true });
  }

  async fill(name, text) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  /** Types over the selected text of the field that has the focus. */
  async enter(text) {
    await expect(this.root.locator("input:focus")).toBeVisible();
    await this.page.keyboard.type(text);
    await this.pressKeys("Enter");
  }

  disclose(summary) {
    return this.root.locator("summary", { hasText: summary }).click();
  }

  table(name) {
    return this.root.getByRole("table", { name: new RegExp(`^${name}`) });
  }

  /** The drawn rows of a table, each with its cells joined by " | ". The table may be in a hidden tab. */
  rows(name) {
    return this.root
      .locator(`table[aria-label^="${name}"]`)
      .locator("tbody tr[aria-rowindex]")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim()).join(" | ")));
  }

  expectRows(name, rows) {
    return expect.poll(() => this.rows(name), `the rows of ${name}`).toEqual(rows);
  }

  expectStep(step, end) {
    return expect(this.root.locator(".sl-position")).toHaveText(
      `${step.toLocaleString("en")} / ${end.toLocaleString("en")}`,
    );
  }

  async playToEnd() {
    await this.choose("Speed", "100");
    await this.press("Play");
    await expect(this.button("Step forward")).toBeDisabled();
  }

  /** A vertex's outline. */
  vertex(name) {
    return this.map
      .getByRole("button")
      .filter({ has: this.page.getByText(name, { exact: true }) })
      .locator("[data-node]");
  }

  /** The tree's cards for one vertex. */
  card(name) {
    return this.cards.filter({ has: this.page.getByText(name, { exact: true }) });
  }

  edge(label) {
    return this.button(label, this.map);
  }

  board(side) {
    return this.root.getByRole("group", { name: side, exact: true });
  }

  tile(side, number) {
    return this.board(side).getByRole("button", { name: number ? `Tile ${number},` : "Blank," });
  }

  async tiles(side) {
    return (await this.board(side).getByRole("button").allTextContents()).map((tile) => tile || "_").join("");
  }

  expectTiles(side, tiles) {
    return expect.poll(() => this.tiles(side), `the ${side} board`).toBe(tiles);
  }

  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 5 });
    await this.page.mouse.up();
  }

  /** Performs a simultaneous touch drag for each `[from, to]` in `fingers`. */
  async swipe(...fingers) {
    const session = await this.page.context().newCDPSession(this.page);
    const getTouchPoints = (t) =>
      fingers.map(([a, b], id) => ({ id, x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: getTouchPoints(0) });
    for (const t of [0.25, 0.5, 0.75, 1]) {
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: getTouchPoints(t) });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await session.detach();
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Returns the parsed scenario file that the File menu downloads. */
  async downloadScenario() {
    await this.press("File");
    return JSON.parse((await this.download(this.button("Save as a file"))).bytes);
  }

  async openFile(name, text) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("File", "Open…")]);
    await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  }
}

// Trunk's hook, `./dev package`. It replaces Trunk's output in the directory of the first argument with the site.
// One classic script with the wasm inside starts from any path, from file://, and in a sandbox.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createFrameHtml } from "../static/sandbox/host.js";
import { buildEditorAsset, buildPythonAsset } from "./assets.mjs";
import { bundleModule } from "./bundle.mjs";
import { hashContent, packBytes } from "./compression.mjs";
import { formatNoticeComment, formatNotices } from "./licenses.mjs";

const BOOT_SCRIPT_NAMES = ["unpack", "assets", "crash_recovery", "element", "post_message", "boot"];

const outputDirectory = process.argv[2];

/**
 * @param {string} path
 * @returns {string}
 */
function readText(path) {
  return readFileSync(path, "utf8");
}

/**
 * @param {string} path Relative to the output directory.
 * @param {string} text
 * @returns {void}
 */
function writeOutput(path, text) {
  mkdirSync(dirname(join(outputDirectory, path)), { recursive: true });
  writeFileSync(join(outputDirectory, path), text);
}

/** @returns {string} */
function concatenateStyles() {
  // layers.css declares the order of the cascade layers, so it comes first.
  const paths = new Set([join("static/styles/layers.css"), ...globSync("static/styles/**/*.css").sort()]);
  return [...paths].map(readText).join("");
}

/**
 * Returns the notice of index.html for a browser that cannot run the app, as plain text.
 * @returns {string}
 */
function readTooOldNotice() {
  const markup = readText("index.html").split('<p class="sl-too-old">')[1].split("</p>")[0];
  return markup.replaceAll(/<[^>]*>/g, "");
}

/**
 * Returns searchlab.js. `static/boot.d.ts` declares what it defines.
 * @param {Record<string, unknown>} constants
 * @param {import("./bundle.mjs").Bundle} xzDecoder
 * @returns {string}
 */
function buildMainScript(constants, xzDecoder) {
  return [
    "(function program() {",
    `function createBindings() {\n${readText(join(outputDirectory, "page.js"))}\nreturn wasm_bindgen;\n}`,
    "const wasm_bindgen = createBindings();",
    formatNoticeComment(xzDecoder.packageDirectories),
    `const { XzReadableStream } = ${xzDecoder.expression};`,
    ...Object.entries(constants).map(([name, value]) => `const ${name} = ${JSON.stringify(value)};`),
    ...BOOT_SCRIPT_NAMES.map((name) => readText(`static/${name}.js`)),
    "})();\n",
  ].join("\n");
}

const assets = { editor: buildEditorAsset(), python: buildPythonAsset() };
for (const { path, script } of Object.values(assets).flatMap(({ parts }) => parts)) writeOutput(path, script);
const partEntries = Object.entries(assets).map(([name, { parts }]) => [
  name,
  parts.map(({ path, hash, script }) => ({ path, hash, byteCount: script.length })),
]);

const xzDecoder = bundleModule('export { XzReadableStream } from "xz-decompress";');
const styles = concatenateStyles();
const constants = {
  PACKED_WASM: packBytes("page_bg.wasm", readFileSync(join(outputDirectory, "page_bg.wasm"))),
  ASSET_PARTS: Object.fromEntries(partEntries),
  STYLES: styles.replaceAll(/^ +/gm, ""),
  TOO_OLD: readTooOldNotice(),
};
const script = buildMainScript(constants, xzDecoder);
writeOutput("searchlab.js", script);
writeOutput("searchlab.css", styles);
const packageDirectories = [xzDecoder, ...Object.values(assets)].flatMap((bundle) => bundle.packageDirectories);
writeOutput("THIRD_PARTY_LICENSES.txt", formatNotices(packageDirectories));
// The sandbox uses this file if the page's policy blocks an inline frame.
writeOutput("searchlab-sandbox.html", createFrameHtml(readText("static/sandbox/frame.js")));
for (const name of ["page.js", "page_bg.wasm"]) rmSync(join(outputDirectory, name));

/** @type {Record<string, string>} */
const placeholderValues = { STYLES: styles, ASSETS: "", SCRIPT: script };
writeOutput(
  "searchlab.html",
  readText("static/standalone.html").replaceAll(/^ *(STYLES|ASSETS|SCRIPT)\s/gm, (_, name) => placeholderValues[name]),
);
writeOutput(
  "index.html",
  readText(join(outputDirectory, "index.html"))
    .replaceAll("?HASH", `?${hashContent(script + styles)}`)
    .replaceAll(/^ *<link data-trunk[^>]*>\r?\n/gm, ""),
);

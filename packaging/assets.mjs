// Builds the parts of the assets that `static/assets.js` loads on first use.
import { globSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { bundleModule } from "./bundle.mjs";
import { hashContent, packBytes } from "./compression.mjs";
import { formatNoticeComment } from "./licenses.mjs";

const PYODIDE_DIRECTORY = "node_modules/pyodide";
const PYODIDE_FILE_NAMES = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];
/** A script has no progress events, so the progress bar advances once for each part of this length. */
const DATA_PART_LENGTH = 400_000;

/**
 * @typedef {object} Part
 * @property {string} path Relative to dist/.
 * @property {string} hash
 * @property {string} script
 */

/** @typedef {{parts: Part[], packageDirectories: string[]}} Asset */

/**
 * @param {string} path
 * @param {string} expression May refer to `loader`, the argument of `AssetPart.evaluate` in `static/boot.d.ts`.
 * @param {string} comment
 * @returns {Part}
 */
function createPart(path, expression, comment = "") {
  // An exported HTML file has only the function's text, so the comment is inside it.
  const evaluate = `function (loader) {${comment}\nreturn ${expression};}`;
  const hash = hashContent(evaluate);
  return { path, hash, script: `document.currentScript.searchlabPart = {hash: "${hash}", evaluate: ${evaluate}};\n` };
}

/**
 * Returns the text of the files in `directory` that match `pattern`, by relative path.
 * @param {string} directory
 * @param {string} pattern
 * @returns {Record<string, string>}
 */
function readTextFiles(directory, pattern) {
  const paths = globSync(pattern, { cwd: directory }).sort();
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(directory, path), "utf8")]),
  );
}

/** @returns {Asset} */
export function buildEditorAsset() {
  const { expression, packageDirectories } = bundleModule('export * from "./static/code_editor/index.js";');
  const part = createPart("searchlab-editor.js", expression, formatNoticeComment(packageDirectories));
  return { parts: [part], packageDirectories };
}

/**
 * Pyodide is in parts of its own, which stay in the browser's cache when Searchlab's code changes.
 * @returns {Asset}
 */
export function buildPythonAsset() {
  let data = "";
  const fileReaders = PYODIDE_FILE_NAMES.map((name) => {
    const start = data.length;
    data += packBytes(name, readFileSync(join(PYODIDE_DIRECTORY, name)));
    return `"${name}": () => loader.readData(${start}, ${data.length})`;
  });
  const dataParts = Array.from({ length: Math.ceil(data.length / DATA_PART_LENGTH) }, (_, index) => {
    const segment = data.slice(index * DATA_PART_LENGTH, (index + 1) * DATA_PART_LENGTH);
    return createPart(`pyodide/part-${String(index + 1).padStart(2, "0")}.js`, `"${segment}"`);
  });
  const { expression, packageDirectories } = bundleModule(`
    export * from "./static/sandbox/host.js";
    export const scripts = ${JSON.stringify(readTextFiles("static/sandbox", "*.js"))};
    export const modules = ${JSON.stringify(readTextFiles("static/python", "{searchlab,course}/**/*.py"))};
  `);
  const exports = `{...${expression}, pyodideFiles: {${fileReaders.join(", ")}}, readEngine: loader.readEngine}`;
  packageDirectories.push(PYODIDE_DIRECTORY);
  const part = createPart("searchlab-python.js", exports, formatNoticeComment(packageDirectories));
  return { parts: [part, ...dataParts], packageDirectories };
}

// Bundles ES modules and their npm dependencies with esbuild.
import { buildSync } from "esbuild";

// The `browserslist` of tests/browser/package.json.
const TARGET_BROWSERS = ["chrome111", "edge111", "firefox126", "safari16.4"];

/**
 * @typedef {object} Bundle
 * @property {string} expression Evaluates to the exports of the entry module.
 * @property {string[]} packageDirectories The npm packages whose code it contains.
 */

/**
 * Bundles `entrySource`, a module whose imports are relative to the repository root.
 * @param {string} entrySource
 * @returns {Bundle}
 */
export function bundleModule(entrySource) {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents: entrySource, resolveDir: process.cwd() },
    bundle: true,
    format: "iife",
    globalName: "bundleExports",
    target: TARGET_BROWSERS,
    minify: true,
    // `licenses.mjs` writes the notices in full.
    legalComments: "none",
    preserveSymlinks: true,
    metafile: true,
    write: false,
  });
  const includedPaths = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const directories = includedPaths.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
  // esbuild escapes "</script". In an inline script, "<!--" also changes how the HTML parser finds the end tag.
  const code = outputFiles[0].text.replaceAll("<!--", "\\x3C!--");
  return { expression: `(() => {${code}return bundleExports;})()`, packageDirectories: [...new Set(directories)] };
}

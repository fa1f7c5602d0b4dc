// The license notices of the third-party code in the scripts. licenses/ has the texts that npm packages omit.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{title: string, text: string}} Notice */

/**
 * @param {string} name
 * @returns {string}
 */
function readLicense(name) {
  return readFileSync(new URL(`licenses/${name}.txt`, import.meta.url), "utf8");
}

/**
 * @param {string} title
 * @param {string[]} copyrightLines
 * @returns {Notice}
 */
function createMitNotice(title, copyrightLines) {
  return { title, text: `${copyrightLines.join("\n")}\n\n${readLicense("mit")}` };
}

/**
 * The notices of the packages that have no license file, including those of the libraries that they are linked with.
 * @type {Record<string, (version: string) => Notice[]>}
 */
const NOTICES_BY_PACKAGE = {
  pyodide: (version) => [
    {
      title: `Pyodide ${version}, unmodified. Its source code is at https://github.com/pyodide/pyodide`,
      text: readLicense("mpl-2.0"),
    },
    {
      title: "CPython, in Pyodide. For the software that it incorporates, see https://docs.python.org/3/license.html",
      text: readLicense("cpython"),
    },
    createMitNotice("Emscripten and musl, in Pyodide", [
      "Copyright (c) 2010-2014 Emscripten authors",
      "Copyright Joyent, Inc. and other Node contributors",
      "Copyright (c) 2005-2020 Rich Felker, et al.",
    ]),
    ...["bzip2", "expat", "libffi", "mpdecimal", "zlib", "zstd"].map((name) => ({
      title: `${name}, in Pyodide`,
      text: readLicense(name),
    })),
  ],
  "xz-decompress": (version) => [
    createMitNotice(`xz-decompress ${version}`, [
      "By Tim Perry. Based on xzwasm, copyright (c) Steve Sanderson.",
      "Contains walloc, copyright (c) 2020 Igalia, S.L.",
      "Contains xz-embedded by Lasse Collin and Igor Pavlov, which is in the public domain.",
    ]),
  ],
};

/**
 * @param {string} packageDirectory
 * @returns {Notice[]}
 */
function listNotices(packageDirectory) {
  const { name, version } = JSON.parse(readFileSync(join(packageDirectory, "package.json"), "utf8"));
  if (name in NOTICES_BY_PACKAGE) return NOTICES_BY_PACKAGE[name](version);
  const fileName = readdirSync(packageDirectory).find((fileName) => /^licen[cs]e/i.test(fileName));
  if (!fileName) throw new Error(`The package ${name} has no license file. Add it to NOTICES_BY_PACKAGE.`);
  return [{ title: `${name} ${version}`, text: readFileSync(join(packageDirectory, fileName), "utf8") }];
}

/**
 * Returns the notices of the npm packages in `packageDirectories`. Packages with the same text share a section.
 * @param {string[]} packageDirectories
 * @returns {string}
 */
export function formatNotices(packageDirectories) {
  const notices = [...new Set(packageDirectories)].sort().flatMap(listNotices);
  const rule = "=".repeat(80);
  return [...Map.groupBy(notices, ({ text }) => text.trim())]
    .map(([text, group]) => [rule, ...group.map(({ title }) => title), rule, "", text, ""].join("\n"))
    .join("\n");
}

/**
 * Returns those notices as a comment, so that a script carries them into an exported HTML file.
 * @param {string[]} packageDirectories
 * @returns {string}
 */
export function formatNoticeComment(packageDirectories) {
  // A script has no encoding declaration, and may be inline in HTML.
  const text = formatNotices(packageDirectories).replaceAll("©", "(c)");
  return `/*\n${text.replaceAll(/\*\/|<!--|<\/script|[^\n -~]/gi, " ")}*/`;
}

// Loads the code editor and the Python runtime on first use. `src/browser/assets.rs` calls the exported functions.
// An asset is a list of parts. Each part is a classic script, which loads from file:// and in a sandboxed frame,
// where `fetch` fails, and which attaches its content to its own script element.
/* global unpackBytes */
/* exported loadAsset, readAssetScripts */

/** More parallel requests would all finish at the same time, and the progress would jump from 0 to 1. */
const MAX_PARALLEL_REQUESTS = 3;

/** The URL of searchlab.js, which is empty in the single HTML file, and the nonce of its script element. */
const { src: SCRIPT_URL = "", nonce: SCRIPT_NONCE = "" } =
  document.currentScript instanceof HTMLScriptElement ? document.currentScript : {};

/**
 * The parts that are loaded or being loaded, by content hash.
 * @type {Map<string, Promise<AssetPart>>}
 */
const partsByHash = new Map();
/** @type {Map<AssetName, object>} */
const exportsByAsset = new Map();

/**
 * @param {AssetErrorCode} code
 * @param {string} message
 * @returns {Error}
 */
function createAssetError(code, message) {
  return Object.assign(new Error(message), { code });
}

/**
 * @param {AssetPartEntry} entry
 * @returns {Promise<AssetPart>}
 */
async function requestPart({ path, hash }) {
  const inlinePart = [...document.scripts].find((script) => script.searchlabPart?.hash === hash)?.searchlabPart;
  if (inlinePart) return inlinePart;
  if (!/^(https?|file):/.test(SCRIPT_URL)) {
    throw createAssetError("not_included", `This file does not include ${path}.`);
  }
  const script = document.createElement("script");
  script.nonce = SCRIPT_NONCE;
  script.src = new URL(`${path}?${hash}`, SCRIPT_URL).href;
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  const part = script.searchlabPart;
  if (!part) throw createAssetError("download_failed", `Failed to load ${script.src}.`);
  if (part.hash !== hash) throw createAssetError("outdated", `${path} has the hash ${part.hash}; expected ${hash}.`);
  return part;
}

/**
 * Requests a part at most once, unless the request fails.
 * @param {AssetPartEntry} entry
 * @returns {Promise<AssetPart>}
 */
function loadPart(entry) {
  let part = partsByHash.get(entry.hash);
  if (!part) {
    part = requestPart(entry);
    partsByHash.set(entry.hash, part);
    part.catch(() => partsByHash.delete(entry.hash));
  }
  return part;
}

/**
 * Returns the parts of `entries` in order. `onProgress` is not called after the promise settles.
 * @param {AssetPartEntry[]} entries
 * @param {OnProgress} onProgress
 * @returns {Promise<AssetPart[]>}
 */
async function loadParts(entries, onProgress) {
  const totalByteCount = entries.reduce((sum, entry) => sum + entry.byteCount, 0);
  const queue = [...entries.entries()];
  /** @type {AssetPart[]} */
  const parts = [];
  let loadedByteCount = 0;
  let hasFailed = false;
  /** @type {() => Promise<void>} */
  const drainQueue = async () => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const [index, entry] = next;
      parts[index] = await loadPart(entry);
      if (hasFailed) return;
      loadedByteCount += entry.byteCount;
      onProgress(loadedByteCount / totalByteCount);
    }
  };
  try {
    await Promise.all(Array.from({ length: MAX_PARALLEL_REQUESTS }, drainQueue));
  } catch (error) {
    hasFailed = true;
    throw error;
  }
  return parts;
}

/**
 * Returns what a worker needs to instantiate the app's wasm. `glue` declares `wasm_bindgen`.
 * @returns {Promise<{glue: string, wasm: ArrayBuffer}>}
 */
async function readEngine() {
  return { glue: `const wasm_bindgen = (${createBindings})();\n`, wasm: await unpackBytes(PACKED_WASM) };
}

/**
 * Returns the exports of the asset `name`. After a rejection, another call requests the missing parts again.
 * @param {AssetName} name
 * @param {OnProgress} onProgress
 * @returns {Promise<object>}
 */
async function loadAsset(name, onProgress) {
  const [bundle, ...dataParts] = await loadParts(ASSET_PARTS[name], onProgress);
  /** @type {(start: number, end: number) => Promise<ArrayBuffer>} */
  const readData = (start, end) => unpackBytes(dataParts.map((part) => part.evaluate()).join("").slice(start, end));
  const exports = exportsByAsset.get(name) ?? Object(bundle.evaluate({ readData, readEngine }));
  exportsByAsset.set(name, exports);
  return exports;
}

/**
 * Returns the text of each script of the asset `name`, for the single HTML file.
 * @param {AssetName} name
 * @returns {Promise<string[]>}
 */
async function readAssetScripts(name) {
  const parts = await loadParts(ASSET_PARTS[name], () => {});
  return parts.map(
    ({ hash, evaluate }) => `document.currentScript.searchlabPart = {hash: "${hash}", evaluate: ${evaluate}};`,
  );
}

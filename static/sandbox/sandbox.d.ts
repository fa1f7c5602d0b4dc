// The types that the page and the sandbox's worker share.

/** The exports of the asset "python", apart from those of `host.js`. */
interface PythonAsset {
  /** The text of each script in this directory, by file name. */
  scripts: Record<string, string>;
  /** The text of each Python module, by its path relative to static/python/. */
  modules: Record<string, string>;
  pyodideFiles: Record<string, () => Promise<ArrayBuffer>>;
  readEngine(): Promise<BootMessage["engine"]>;
}

interface BootMessage {
  pyodideFiles: Record<string, ArrayBuffer>;
  engine: { glue: string; wasm: ArrayBuffer };
  bridgeSource: string;
  modules: PythonAsset["modules"];
  snapshot?: ArrayBuffer;
}

type SandboxErrorCode = "blocked" | "boot_failed";

/** The part of Pyodide's API that `worker.js` uses. */
interface Pyodide {
  FS: { mkdirTree(path: string): void; writeFile(path: string, text: string): void };
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
}

// The sandbox's worker, which boots Pyodide and the engine and then runs jobs. `host.js` describes its messages.

/** The directory of Searchlab's Python packages in Pyodide's file system. */
const MODULE_DIRECTORY = "/searchlab";
/** Pyodide's loader requires a base URL. Nothing is requested from it. */
const INDEX_URL = "https://pyodide.invalid/";

/**
 * Imports the ES module `source`. The frame's policy allows scripts only from `data:` URLs.
 * @param {BlobPart} source
 * @returns {Promise<any>}
 */
function importSource(source) {
  return import(new FileReaderSync().readAsDataURL(new Blob([source], { type: "text/javascript" })));
}

/**
 * Calls `loadPyodide` with `options`, and answers its requests from `files`.
 * @param {BootMessage["pyodideFiles"]} files
 * @param {object} options
 * @returns {Promise<Pyodide>}
 */
async function loadInterpreter(files, options) {
  const [loader, emscripten] = await Promise.all([files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(importSource));
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => new Response(files[String(url).slice(INDEX_URL.length)]);
      // The loader only logs a failure to instantiate, and then never settles.
      WebAssembly.instantiateStreaming = (_response, imports) => {
        const instantiation = WebAssembly.instantiate(files["pyodide.asm.wasm"], imports);
        instantiation.catch(reject);
        return instantiation;
      };
      const loading = loader.loadPyodide({
        indexURL: INDEX_URL,
        createPyodideModule: emscripten.default,
        lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
        jsglobals: {},
        env: { PYTHONHASHSEED: "0" },
        ...options,
      });
      loading.then(resolve, reject);
    });
  } finally {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * Returns an interpreter that is restored from `snapshot`, or else starts one and sends its snapshot to `port`.
 * @param {BootMessage} message
 * @param {MessagePort} port
 * @returns {Promise<Pyodide>}
 */
async function startInterpreter({ pyodideFiles, snapshot }, port) {
  if (snapshot) return loadInterpreter(pyodideFiles, { _loadSnapshot: snapshot });
  const pyodide = await loadInterpreter(pyodideFiles, { _makeSnapshot: true });
  const { buffer } = pyodide.makeMemorySnapshot();
  port.postMessage({ type: "snapshot", snapshot: buffer }, [buffer]);
  return pyodide;
}

/**
 * Returns the exports of a new instance of the app's wasm.
 * @param {BootMessage["engine"]} engine
 * @returns {Promise<object>}
 */
async function loadEngine({ glue, wasm }) {
  const { default: bindings } = await importSource(`${glue}\nexport default wasm_bindgen;`);
  await bindings({ module_or_path: wasm });
  return bindings;
}

/**
 * @param {BootMessage} message
 * @param {MessagePort} port
 * @returns {Promise<void>}
 */
async function bootRuntime(message, port) {
  const [pyodide, engine, { createBridge }] = await Promise.all([
    startInterpreter(message, port),
    loadEngine(message.engine),
    importSource(message.bridgeSource),
  ]);
  for (const [relativePath, source] of Object.entries(message.modules)) {
    const path = `${MODULE_DIRECTORY}/${relativePath}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, source);
  }
  /** @type {(bytes: Uint8Array) => void} */
  const post = (bytes) => {
    // A view would be cloned with its entire buffer.
    const copy = bytes.slice();
    port.postMessage(copy, [copy.buffer]);
  };
  const bridge = await createBridge({ pyodide, engine, post });
  port.onmessage = ({ data }) => {
    try {
      port.postMessage({ type: "started" });
      bridge.runJob(data);
      port.postMessage({ type: "idle" });
    } catch (error) {
      reportFailure(port, error);
    }
  };
  port.postMessage({ type: "ready" });
}

/**
 * @param {MessagePort} port
 * @param {unknown} error
 * @returns {void}
 */
function reportFailure(port, error) {
  port.postMessage({ type: "error", message: String(error) });
}

/**
 * Reports on `port` whether the policy lets this worker import modules and compile wasm, and awaits a `BootMessage`.
 * @param {MessagePort} port
 * @returns {Promise<void>}
 */
async function connectToHost(port) {
  await importSource("");
  await WebAssembly.compile(new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]));
  port.onmessage = ({ data }) => bootRuntime(data, port).catch((error) => reportFailure(port, error));
  port.postMessage({ type: "connected" });
}

self.onmessage = ({ ports: [port] }) => connectToHost(port).catch((error) => reportFailure(port, error));

// The page's side of the sandbox: a hidden frame with an opaque origin and no network access, which holds a worker.
//
// The page and the worker share a MessagePort. The worker sends "connected", receives a `BootMessage`, and sends
// "snapshot" and "ready". It then receives jobs. For each it sends "started", `JobUpdate`s as bytes, and "idle". It
// may send "error" at any time. After "ready" its messages are untrusted, and `src/python/supervisor.rs` checks them.

const FRAME_POLICY = "default-src 'none'; script-src 'unsafe-inline' data: 'wasm-unsafe-eval'; worker-src data:";

const TIMER_TICK_MILLIS = 250;
/** If the inline frame has not connected after this time, the frame's own HTML file is tried as well. */
const FALLBACK_DELAY_MILLIS = 3_000;
const CONNECT_TIMEOUT_MILLIS = 15_000;
/** In Firefox a worker occasionally never answers its boot message, so the first is replaced after a shorter time. */
const FIRST_BOOT_TIMEOUT_MILLIS = 45_000;
const BOOT_TIMEOUT_MILLIS = 180_000;

/**
 * The interpreter's memory before any user's code ran. A later worker starts from it in a fraction of the time.
 * @type {ArrayBuffer | undefined}
 */
let interpreterSnapshot;
/** Whether the page's policy has blocked the inline frame, while the frame's own HTML file worked. */
let requiresFrameFile = false;

/**
 * @typedef {object} Connection
 * @property {MessagePort} port Leads to the worker.
 * @property {MessagePort} framePort Receives a message if the worker fails to load or has an uncaught error.
 * @property {() => void} close Removes the frame, which terminates the worker.
 */

/**
 * Returns the document of the sandbox's frame. `frameScript` is the text of `frame.js`.
 * @param {string} frameScript
 * @returns {string}
 */
export function createFrameHtml(frameScript) {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${FRAME_POLICY}">`;
  return `<!doctype html><meta charset="utf-8">${policy}<title>Searchlab</title><script>${frameScript}</script>\n`;
}

/**
 * @param {SandboxErrorCode} code
 * @param {unknown} cause
 * @returns {Error}
 */
function createSandboxError(code, cause) {
  return Object.assign(new Error(cause instanceof Error ? cause.message : String(cause)), { code });
}

/**
 * Resolves after `millis`, unless `signal` aborts first. It counts timer ticks, so time during which the computer
 * sleeps or the page is blocked does not count.
 * @param {number} millis
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function waitForTimeout(millis, signal) {
  return new Promise((resolve) => {
    let remainingMillis = millis;
    const timer = setInterval(() => {
      remainingMillis -= TIMER_TICK_MILLIS;
      if (signal.aborted || remainingMillis <= 0) clearInterval(timer);
      if (!signal.aborted && remainingMillis <= 0) resolve();
    }, TIMER_TICK_MILLIS);
  });
}

/**
 * Resolves when the worker sends a message of `expectedType`, and rejects if it fails or `timeoutMillis` pass.
 * @param {Connection} connection
 * @param {"connected" | "ready"} expectedType
 * @param {number} timeoutMillis
 * @returns {Promise<void>}
 */
async function waitForWorker({ port, framePort }, expectedType, timeoutMillis) {
  const timeout = new AbortController();
  try {
    await new Promise((resolve, reject) => {
      port.onmessage = ({ data }) => {
        if (data.type === expectedType) resolve(undefined);
        if (data.type === "snapshot") interpreterSnapshot = data.snapshot;
        if (data.type === "error") reject(new Error(data.message));
      };
      framePort.onmessage = () => reject(new Error("The worker failed to load."));
      void waitForTimeout(timeoutMillis, timeout.signal).then(() =>
        reject(new DOMException(`The worker was not ${expectedType} after ${timeoutMillis / 1000} s.`, "TimeoutError")),
      );
    });
  } finally {
    timeout.abort();
  }
}

/**
 * Adds a frame whose `attribute` is `value` to the page, and has it start a worker from `workerSource`.
 * @param {"srcdoc" | "src"} attribute
 * @param {string} value
 * @param {string} workerSource
 * @returns {Connection}
 */
function openFrame(attribute, value, workerSource) {
  const frame = document.createElement("iframe");
  const frameChannel = new MessageChannel();
  const workerChannel = new MessageChannel();
  const workerUrl = `data:text/javascript;charset=utf-8,${encodeURIComponent(workerSource)}`;
  frame.setAttribute("sandbox", "allow-scripts");
  frame.setAttribute(attribute, value);
  frame.addEventListener(
    "load",
    () => frame.contentWindow?.postMessage(workerUrl, "*", [frameChannel.port2, workerChannel.port2]),
    { once: true },
  );
  // The shadow root hides the frame from a host page's styles and scripts, and from `window.frames`.
  const container = document.createElement("div");
  container.style.setProperty("display", "none", "important");
  container.attachShadow({ mode: "closed" }).append(frame);
  // A host page that navigates without reloading replaces the content of its body.
  document.documentElement.append(container);
  return {
    port: workerChannel.port1,
    framePort: frameChannel.port1,
    close() {
      frameChannel.port1.postMessage("terminate");
      frameChannel.port1.close();
      workerChannel.port1.close();
      container.remove();
    },
  };
}

/**
 * Returns a connection to a new worker. An inline frame needs no file, but it inherits the page's policy, which may
 * forbid its script or its worker. The frame at `frameUrl` does not.
 * @param {PythonAsset["scripts"]} scripts
 * @param {string} frameUrl
 * @returns {Promise<Connection>}
 */
async function connectToWorker(scripts, frameUrl) {
  /** @type {Connection[]} */
  const connections = [];
  /** @type {(attribute: "srcdoc" | "src", value: string) => Promise<Connection>} */
  const connect = async (attribute, value) => {
    const connection = openFrame(attribute, value, scripts["worker.js"]);
    connections.push(connection);
    await waitForWorker(connection, "connected", CONNECT_TIMEOUT_MILLIS);
    return connection;
  };
  const fallbackDelay = new AbortController();
  const inlineAttempt = requiresFrameFile
    ? Promise.reject(new Error("The page's policy blocks the inline frame."))
    : connect("srcdoc", createFrameHtml(scripts["frame.js"]));
  const fileAttempt = new Promise((resolve) => {
    inlineAttempt.catch(() => fallbackDelay.signal.aborted || resolve(undefined));
    void waitForTimeout(FALLBACK_DELAY_MILLIS, fallbackDelay.signal).then(resolve);
  }).then(() => connect("src", frameUrl));
  /** @type {Connection | undefined} */
  let connection;
  try {
    connection = await Promise.any([inlineAttempt, fileAttempt]);
    requiresFrameFile ||= connections.indexOf(connection) > 0;
    return connection;
  } catch (error) {
    requiresFrameFile = false;
    throw createSandboxError("blocked", error instanceof AggregateError ? error.errors[0] : error);
  } finally {
    fallbackDelay.abort();
    for (const other of connections) if (other !== connection) other.close();
  }
}

/**
 * @param {PythonAsset} asset
 * @returns {Promise<BootMessage>}
 */
async function createBootMessage({ pyodideFiles, readEngine, scripts, modules }) {
  const files = Object.entries(pyodideFiles).map(async ([name, readFile]) => [name, await readFile()]);
  const [engine, ...entries] = await Promise.all([readEngine(), ...files]);
  return { pyodideFiles: Object.fromEntries(entries), engine, bridgeSource: scripts["bridge.js"], modules };
}

/**
 * Decompressed once, since a worker is replaced whenever it is stopped.
 * @type {BootMessage | undefined}
 */
let bootMessage;

/**
 * Starts a worker, and resolves when it can run a job. It rejects with an error that has a `SandboxErrorCode`.
 * @param {PythonAsset} asset
 * @param {string} frameUrl The URL of a file with the content of `createFrameHtml`.
 * @param {(message: unknown) => void} onMessage Receives the worker's messages from then on, which are untrusted.
 * @param {number} timeoutMillis How long the worker may take to boot.
 * @returns {Promise<{runJob(bytes: Uint8Array): void, terminate(): void}>}
 */
export async function startSandbox(asset, frameUrl, onMessage, timeoutMillis = FIRST_BOOT_TIMEOUT_MILLIS) {
  const connection = await connectToWorker(asset.scripts, frameUrl);
  const { port, framePort, close } = connection;
  try {
    bootMessage ??= await createBootMessage(asset);
    port.postMessage({ ...bootMessage, snapshot: interpreterSnapshot });
    await waitForWorker(connection, "ready", timeoutMillis);
  } catch (error) {
    interpreterSnapshot = undefined;
    close();
    if (error instanceof DOMException && error.name === "TimeoutError" && timeoutMillis < BOOT_TIMEOUT_MILLIS) {
      return startSandbox(asset, frameUrl, onMessage, BOOT_TIMEOUT_MILLIS);
    }
    throw createSandboxError("boot_failed", error);
  }
  port.onmessage = ({ data }) => onMessage(data);
  port.onmessageerror = () => onMessage(undefined);
  framePort.onmessage = () => onMessage({ type: "error", message: "The worker had an uncaught error." });
  return {
    runJob: (bytes) => port.postMessage(bytes),
    terminate() {
      port.onmessage = port.onmessageerror = framePort.onmessage = null;
      close();
    },
  };
}

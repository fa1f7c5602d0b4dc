// Scenarios and probes for the tests of the Python sandbox, in Chromium and in Firefox.
import { deflateSync } from "node:zlib";

const GRAPH = {
  kind: "graph",
  directed: true,
  nodes: [
    { name: "S", x: 0, y: 0 },
    { name: "A", x: 150, y: 60 },
    { name: "G", x: 300, y: 0 },
  ],
  edges: [
    { from: "S", to: "A", cost: 1 },
    { from: "A", to: "G", cost: 2 },
  ],
  starts: ["S"],
  goals: ["G"],
};

let scenarioCount = 0;

/**
 * Returns a scenario whose search expands S and A, executes `statements` from line 4, and returns the path S, A, G.
 * Each has a unique source, so its result is not cached.
 */
export function createSearchScenario(...statements) {
  const body = ['problem.successors("S")', 'problem.successors("A")', ...statements, 'return ["S", "A", "G"]'];
  const source = `def search(problem):\n${body.map((line) => `    ${line}\n`).join("")}# ${scenarioCount++}\n`;
  return { version: 1, problem: GRAPH, strategy: { kind: "python", source } };
}

/** Returns the value of a link's parameter `s` for `scenario`. */
export function encodeScenario(scenario) {
  const stream = deflateSync(JSON.stringify(scenario));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(stream.length);
  const bits = [...length, ...stream].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const encodeSymbol = (group) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[Number.parseInt(group.padEnd(5, "0"), 2)];
  return `1${bits.replaceAll(/.{1,5}/g, encodeSymbol)}`;
}

export function locateStatus(app) {
  return app.root.locator(".sl-main-panel .sl-python-status");
}

/** Resolves to the cost of `scenario`'s path, or to the message of its error. `frame` holds the app. */
export function runScenario(frame, scenario) {
  const run = (scenario) =>
    window.searchlab.run(scenario).then(
      (report) => report.cost,
      (error) => error.message,
    );
  return frame.evaluate(run, scenario);
}

/** Runs in the page. Makes each new worker execute the module code `prefix` before it loads the bridge. */
export function injectWorkerCode(prefix) {
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.bridgeSource) message.bridgeSource = `${prefix}\n${message.bridgeSource}`;
    postMessage.call(this, message, ...rest);
  };
}

/**
 * Runs in the worker, with every global that users' code could reach. Tries each API on `url`, which is on the test's
 * own server, and returns the names of those that succeeded.
 */
async function probeWorkerApis(url) {
  const waitForEvent = (target, type) =>
    new Promise((resolve, reject) => {
      target.addEventListener(type, resolve);
      target.addEventListener("error", reject);
    });
  const nestedSource = `fetch("${url}?nested", { mode: "no-cors" }).then(() => postMessage(0), reportError)`;
  const probes = {
    control: () => new TextEncoder(),
    // While Pyodide loads, `self.fetch` is a stub.
    fetch: () => self.WorkerGlobalScope.prototype.fetch.call(self, `${url}?fetch`, { mode: "no-cors" }),
    xmlHttpRequest() {
      const request = new XMLHttpRequest();
      request.open("GET", `${url}?xhr`, false);
      request.send();
    },
    webSocket: () => waitForEvent(new WebSocket(`${url.replace("http", "ws")}?socket`), "open"),
    eventSource: () => waitForEvent(new EventSource(`${url}?events`), "open"),
    dynamicImport: () => import(`${url}?import`),
    staticImport: () => import(`data:text/javascript,import "${encodeURIComponent(`${url}?static`)}"`),
    font: () => new FontFace("probe", `url(${url}?font)`).load(),
    remoteWorker: () => waitForEvent(new Worker(`${url}?worker`), "message"),
    nestedWorker() {
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(nestedSource)}`);
      worker.addEventListener("error", (event) => event.preventDefault());
      return waitForEvent(worker, "message");
    },
    peerConnection: () => new RTCPeerConnection(),
    page: () => self.parent.document,
    localStorage: () => localStorage.length,
    indexedDb: () => waitForEvent(indexedDB.open("probe"), "success"),
    caches: () => caches.keys(),
    fileSystem: () => navigator.storage.getDirectory(),
  };
  const attempts = Object.entries(probes).map(async ([name, probe]) => {
    const timeout = new Promise((_, reject) => setTimeout(reject, 5000));
    await Promise.race([probe(), timeout]);
    return name;
  });
  return (await Promise.allSettled(attempts)).flatMap(({ value }) => value ?? []);
}

/** Returns code for `injectWorkerCode` that fails the start-up with the text "reachable: [NAMES]". */
export function createProbeCode(url) {
  return `throw new Error("reachable: [" + await (${probeWorkerApis})("${url}") + "]");`;
}

/** Adds a route to `host` that any origin may read. Returns its URL, and an array that receives each request. */
export function addRecordingRoute(host) {
  const requests = [];
  host.handle("/probe", (request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "content-type": "text/javascript", "access-control-allow-origin": "*" }).end();
  });
  return { url: `${host.origin}/probe`, requests };
}

// The script of the sandbox's frame. The frame exists only so that its worker inherits its content security policy.

/**
 * Starts a module worker from the URL in `event.data`. The first of `event.ports` reports the worker's errors, and
 * a message on it terminates the worker. The second goes to the worker.
 * @param {MessageEvent} event
 * @returns {void}
 */
function startWorker({ source, data, ports: [framePort, workerPort] }) {
  // A frame without the `sandbox` attribute would share the origin of the site that serves it.
  if (source !== window.parent || window.origin !== "null" || !workerPort) return;
  window.removeEventListener("message", startWorker);
  try {
    const worker = new Worker(data, { type: "module" });
    worker.addEventListener("error", () => framePort.postMessage("error"));
    worker.postMessage(null, [workerPort]);
    framePort.onmessage = () => worker.terminate();
  } catch {
    framePort.postMessage("error");
  }
}

window.addEventListener("message", startWorker);

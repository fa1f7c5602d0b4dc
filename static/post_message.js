// The message API, by which the page that frames the app drives it.
/* exported listenToHost */

/**
 * @param {Element} root
 * @param {Api} app
 * @returns {void}
 */
function listenToHost(root, app) {
  const host = window.parent;
  if (host === window) return;
  /** @type {Map<string, (message: HostMessage) => Promise<unknown>>} */
  const requests = new Map([
    ["searchlab.load", (/** @type {HostMessage} */ message) => app.load(message.scenario)],
    ["searchlab.seek", (message) => app.seek(message.step)],
    ["searchlab.play", app.play],
    ["searchlab.pause", app.pause],
    ["searchlab.position", async () => {}],
  ]);
  // Messages contain only step numbers, so any origin may receive them. A sandboxed host has no origin.
  /** @type {(subject: string, fields: object) => void} */
  const postToHost = (subject, fields) => host.postMessage({ subject, ...fields }, "*");

  window.addEventListener("message", async ({ source, data }) => {
    const subject = data?.subject;
    if (source !== host || typeof subject !== "string" || !subject.startsWith("searchlab.")) return;
    try {
      const request = requests.get(subject);
      if (!request) throw new Error(`${subject} is not known. Use one of: ${[...requests.keys()].join(", ")}.`);
      await request(data);
      postToHost("searchlab.response", { id: data.id, ...(await app.position()) });
    } catch (error) {
      postToHost("searchlab.response", { id: data.id, error: error instanceof Error ? error.message : String(error) });
    }
  });
  root.addEventListener("searchlab:step", (event) => {
    if (event instanceof CustomEvent && event.target === root) postToHost("searchlab.step", event.detail);
  });
  void app.position().then((position) => postToHost("searchlab.ready", position));
}

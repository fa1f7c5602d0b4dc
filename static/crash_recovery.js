// The screen after a wasm panic. The wasm cannot be called again, so each app registers its autosave on every change.
/* exported registerRecovery, showRecoveryScreens */

/** @type {Map<Element, {autosave: string, words: string[]}>} */
const recoveryDataByRoot = new Map();

/**
 * @param {Element} root
 * @returns {{onSave: OnSave, release: () => void}}
 */
function registerRecovery(root) {
  // Running out of memory or stack traps with no panic. In a host page the error may come from other code.
  if (root.id === "sl-root") {
    /** @type {(error: unknown) => void} */
    const onError = (error) => void (error instanceof WebAssembly.RuntimeError && showRecoveryScreens(error.message));
    window.addEventListener("error", (event) => onError(event.error));
    window.addEventListener("unhandledrejection", (event) => onError(event.reason));
  }
  return {
    onSave: (autosave, words) => void recoveryDataByRoot.set(root, { autosave, words }),
    release: () => void recoveryDataByRoot.delete(root),
  };
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function createElement(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * Reloads without the URL fragment and the autosave, which may have caused the panic. Drafts stay in the library.
 * @returns {void}
 */
function reloadWithoutState() {
  history.replaceState(null, "", location.href.split("#")[0]);
  location.reload();
}

/**
 * All the apps in a page share one wasm, so all have stopped.
 * @param {string} cause
 * @returns {void}
 */
function showRecoveryScreens(cause) {
  console.error(cause);
  for (const [root, { autosave, words }] of recoveryDataByRoot) {
    const [title, text, label, save, reload, resetLabel] = words;
    const { scenario } = JSON.parse(autosave);
    const panel = createElement("div", { className: "sl-crash-recovery" });
    panel.setAttribute("role", "alert");
    const buttons = createElement("p", {});
    panel.append(createElement("h1", { textContent: title }), createElement("p", { textContent: text }), buttons);
    // An unchanged example has no work to recover.
    if (scenario) {
      const value = JSON.stringify(scenario, null, 1).replaceAll("\uFFFD", "\\ufffd");
      const href = URL.createObjectURL(new Blob([value], { type: "application/json" }));
      buttons.append(createElement("a", { href, download: "scenario.json", textContent: save }));
      panel.append(createElement("textarea", { value, readOnly: true, ariaLabel: label }));
    }
    buttons.append(createElement("button", { textContent: reload, onclick: () => location.reload() }));
    if (root.id === "sl-root" && window.parent === window) {
      buttons.append(createElement("button", { textContent: resetLabel, onclick: reloadWithoutState }));
    }
    panel.append(createElement("pre", { textContent: cause.split("\n", 2).join("\n") }));
    // Replacing the root removes its listeners, which would call the wasm.
    const fresh = root.cloneNode(false);
    fresh.appendChild(panel);
    root.replaceWith(fresh);
  }
  recoveryDataByRoot.clear();
}

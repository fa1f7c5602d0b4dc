// Starts the app. `./dev package` concatenates this directory's scripts, wasm-bindgen's glue and the packed wasm.
/* global adoptStyles, defineElement, registerRecovery, listenToHost, showRecoveryScreens, unpackBytes */

/**
 * Mounts an app and returns its API. Each step dispatches a `searchlab:step` event on `root`.
 * @param {Element} root
 * @param {(onSave: OnSave) => Mounted} mount
 * @returns {Api}
 */
function start(root, mount) {
  const { onSave, release } = registerRecovery(root);
  const app = mount(onSave);
  /** @type {() => Position} */
  const position = () => ({ step: app.step(), steps: app.steps(), playing: app.isPlaying() });
  app.onStep(() => {
    const event = new CustomEvent("searchlab:step", { detail: position(), bubbles: true, composed: true });
    // A listener may call the app, which must first be done with this change.
    queueMicrotask(() => root.dispatchEvent(event));
  });
  /** @param {unknown} scenario */
  const text = (scenario) => (typeof scenario === "string" ? scenario : (JSON.stringify(scenario) ?? ""));
  return {
    run: async (scenario, options) => app.run(text(scenario), Boolean(options?.tables)),
    check: async (scenario, options) => app.check(text(scenario), options?.heuristic?.toString()),
    load: async (scenario) => app.load(text(scenario)),
    seek: async (step) => app.seek(step),
    play: async () => app.setPlaying(true),
    pause: async () => app.setPlaying(false),
    position: async () => position(),
    unmount: async () => {
      release();
      app.unmount();
    },
  };
}

/**
 * Rejects in a browser that is too old, or that forbids WebAssembly.
 * @param {string | undefined} script
 * @returns {Promise<void>}
 */
async function prepare(script) {
  // `color-mix` needs Chrome 111, `zoom` needs Firefox 126, and `DecompressionStream` needs Safari 16.4.
  if (!CSS.supports("(color: color-mix(in srgb, red, blue)) and (zoom: 1) and selector(:has(*))")) {
    throw new Error("This browser is too old for Searchlab.");
  }
  if (!window.DecompressionStream) throw new Error("This browser is too old for Searchlab: no DecompressionStream.");
  await wasm_bindgen({ module_or_path: await unpackBytes(PACKED_WASM) });
  wasm_bindgen.prepare(() => [`(${program})();`, STYLES], showRecoveryScreens, script);
}

/** @returns {Promise<void>} */
async function boot() {
  // The id must not be "searchlab": the element would pass for the API until this runs.
  const root = document.getElementById("sl-root");
  const script = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";
  const prepared = prepare(root ? undefined : script || undefined);
  /** @type {Mount} */
  const mount = async (element, address, mountId) => {
    await prepared;
    return start(element, (onSave) => wasm_bindgen.mount(element, address, mountId, onSave));
  };
  prepared.catch(() => root?.classList.add("sl-failed"));
  defineElement(mount);
  await prepared;

  const page = root && start(root, (onSave) => wasm_bindgen.mountPage(root, onSave));
  let guestCount = 0;
  window.searchlab = {
    ...page,
    mount: (element, address = "") => {
      adoptStyles(element);
      // layers.css protects the contents of this element from the host page's rules.
      element.toggleAttribute("data-sl-mounted", true);
      return mount(element, address, `${location.pathname} ${element.id || guestCount++}`);
    },
  };
  if (root && page) listenToHost(root, page);
  window.dispatchEvent(new Event("searchlab:ready"));
}

// A page may have the script tag once for each element that was pasted into it.
if (!window.customElements?.get("search-lab")) void boot();

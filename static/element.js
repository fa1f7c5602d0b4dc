// The <search-lab> element: an embed in a shadow root, so that neither it nor the host page styles the other.
/* exported adoptStyles, defineElement */

/** @type {CSSStyleSheet | undefined} */
let styleSheet;

/**
 * Adds the app's style sheet to the document or shadow root that contains `inside`.
 * Unlike a style element, an adopted sheet passes a strict content security policy.
 * @param {Node} inside
 * @returns {void}
 */
function adoptStyles(inside) {
  const top = inside.getRootNode();
  const root = top instanceof ShadowRoot ? top : document;
  if (!styleSheet) {
    styleSheet = new CSSStyleSheet();
    styleSheet.replaceSync(STYLES);
  }
  if (!root.adoptedStyleSheets.includes(styleSheet)) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, styleSheet];
  }
}

/**
 * Builds the URL fragment of `element`. Each attribute sets the parameter of its name, overriding `address`.
 * @param {Element} element
 * @returns {string}
 */
function buildFragment(element) {
  const parts = [...element.attributes].filter(({ name }) => !["address", "class", "style", "part"].includes(name));
  const baseAddress = element.getAttribute("address") ?? "";
  const overrides = parts.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`);
  return ["embed=1", baseAddress.slice(baseAddress.indexOf("#") + 1), ...overrides].join("&");
}

/**
 * @param {Mount} mount
 * @returns {void}
 */
function defineElement(mount) {
  class SearchLab extends HTMLElement {
    constructor() {
      super();
      /** @type {Promise<Api> | undefined} */
      this.app = undefined;
      this.shadow = this.attachShadow({ mode: "open" });
      // The host cannot see that a field in the shadow root has the focus, and would treat typed keys as its shortcuts.
      for (const type of ["keydown", "keypress", "keyup"]) {
        this.shadow.addEventListener(type, (event) => {
          const isTyped =
            event.target instanceof Element && event.target.matches("input, textarea, select, [contenteditable]");
          if (isTyped || event.defaultPrevented) event.stopPropagation();
        });
      }
    }

    /** @returns {void} */
    connectedCallback() {
      this.app ??= this.mountApp();
      this.app.catch(() => (this.shadow.textContent = TOO_OLD));
    }

    /** @returns {void} */
    disconnectedCallback() {
      // It may be moving to another position in the page.
      queueMicrotask(() => {
        if (this.isConnected) return;
        void this.app?.then((app) => app.unmount());
        this.app = undefined;
      });
    }

    /** @returns {Promise<Api>} */
    async mountApp() {
      // A script that makes the element may not have set its attributes yet.
      await Promise.resolve();
      const root = Object.assign(document.createElement("div"), { className: "sl-guest" });
      this.shadow.replaceChildren(root);
      adoptStyles(root);
      const height = Number.parseFloat(this.getAttribute("height") ?? "");
      if (height > 0) this.style.setProperty("--sl-height", `${height}px`);
      const mountId = `${location.pathname} ${this.id || [...document.querySelectorAll("search-lab")].indexOf(this)}`;
      return mount(root, buildFragment(this), this.hasAttribute("transient") ? undefined : mountId);
    }
  }

  for (const name of /** @type {const} */ (["run", "check", "load", "seek", "play", "pause", "position"])) {
    /** @type {(this: SearchLab, ...values: unknown[]) => Promise<unknown>} */
    const value = async function (...values) {
      if (!this.app) throw new Error("The <search-lab> element is not in the page.");
      return Reflect.apply((await this.app)[name], undefined, values);
    };
    Object.defineProperty(SearchLab.prototype, name, { value });
  }
  customElements.define("search-lab", SearchLab);
}

import js from "@eslint/js";
import globals from "globals";

export default [
  // The tests of other sites build them here.
  { ignores: ["tests/browser/test-results/"] },
  js.configs.recommended,
  {
    files: ["static/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: {
        ...globals.browser,
        ASSET_PARTS: "readonly",
        PACKED_WASM: "readonly",
        STYLES: "readonly",
        TOO_OLD: "readonly",
        XzReadableStream: "readonly",
        createBindings: "readonly",
        program: "readonly",
        wasm_bindgen: "readonly",
      },
    },
  },
  {
    files: ["static/code_editor/**/*.js", "static/sandbox/{host,frame}.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["static/sandbox/*.js"],
    ignores: ["static/sandbox/{host,frame}.js"],
    languageOptions: { globals: globals.worker },
  },
  { files: ["packaging/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/**/*.{js,mjs}", "benches/**/*.{js,mjs}", "docs/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];

// Rejects CSS that a supported browser lacks. The browsers are listed once, under `browserslist` in package.json.
import stylelint from "stylelint";
import packageJson from "./package.json" with { type: "json" };

const NO_CONDITION_LIST = "searchlab/no-container-condition-list";

const noContainerConditionList = stylelint.createPlugin(NO_CONDITION_LIST, () => (root, result) => {
  root.walkAtRules("container", (node) => {
    if (!node.params.includes(",")) return;
    const message = "A supported browser ignores a comma-separated @container. Join the conditions with `or`.";
    stylelint.utils.report({ message, node, result, ruleName: NO_CONDITION_LIST });
  });
});

export default {
  plugins: ["stylelint-no-unsupported-browser-features", noContainerConditionList],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers: packageJson.browserslist,
        ignorePartialSupport: true,
        ignore: [
          // Safari lacks it only on macOS, which has no touch screen.
          "css-touch-action",
          // It turns off scroll anchoring, which a browser without the property does not perform.
          "css-overflow-anchor",
          // Each font stack has fallbacks after `ui-monospace`.
          "extended-system-fonts",
        ],
      },
    ],
    [NO_CONDITION_LIST]: true,
    // The plugin has no detector for these features, each of which a supported browser lacks.
    "at-rule-disallowed-list": ["position-try", "property", "scope", "starting-style"],
    "function-disallowed-list": ["anchor", "light-dark", "mod", "rem", "round"],
    "property-disallowed-list": [/anchor-name|^position-(anchor|area|try)/, "field-sizing", "transition-behavior"],
    "selector-pseudo-class-disallowed-list": ["popover-open", "user-invalid", "user-valid"],
  },
};

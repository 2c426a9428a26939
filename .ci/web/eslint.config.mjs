import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  {
    files: ["bindings/web/page/*.js"],
    // The two names come from view.js.
    languageOptions: { sourceType: "module", globals: { one: "readonly", Player: "readonly" } },
  },
  {
    files: ["bindings/web/page/worker.js"],
    languageOptions: { sourceType: "script", globals: globals.worker },
  },
];

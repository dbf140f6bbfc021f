import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["client/gateway/src/browser/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["docs/bots/*.mjs"], languageOptions: { globals: globals.node } },
  // Some of a test's functions run in the page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

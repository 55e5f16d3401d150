// tests/lint.sh runs ESLint from the repository's root, so the paths here start there.
import js from "@eslint/js";
import globals from "globals";
import { fileURLToPath } from "node:url";
import typescript from "typescript-eslint";

const viewer = fileURLToPath(new URL("../client/web", import.meta.url));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["**/*.mjs", "**/*.js"], languageOptions: { globals: globals.node } },
  // Browser tests hold functions that run in the page.
  { files: ["tests/browser/**", "client/web/public/**"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  ...typescript.configs.recommendedTypeCheckedOnly.map((config) => ({ ...config, files: ["client/web/src/**/*.ts"] })),
  {
    files: ["client/web/src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: viewer } },
  },
];

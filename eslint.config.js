import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = JSON.parse(readFileSync(new URL("scripts/page/unchecked.json", import.meta.url), "utf8"));

export default [
  { ignores: [...unchecked, ".venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-implied-eval": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["lanrace/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/web/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["scripts/**", "*.js"], languageOptions: { globals: globals.node } },
];

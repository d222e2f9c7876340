import javascript from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  // The example's types exist only after a build. A test checks it then.
  globalIgnores(["build/", "examples/typescript/"]),
  javascript.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    // tsc knows every global.
    rules: { "no-undef": "off" },
  },
  { files: ["examples/notes/**", "examples/plugin/**"], extends: [typescript.configs.disableTypeChecked] },
  { files: ["**/*.cjs", "runtime/host/bindings/access.js"], rules: { "@typescript-eslint/no-require-imports": "off" } },
);

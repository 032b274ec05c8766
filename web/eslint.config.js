import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["src/api/schema.d.ts", "test-results"] },
  js.configs.recommended,
  ts.configs.strict,
  { files: ["src/**"], ...hooks.configs.flat.recommended },
  {
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
          message: "Users' and models' text is always text.",
        },
      ],
    },
  },
);

import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import imports, { createNodeResolver } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// The folders of web/, from the bottom up. A folder may import only from those before it.
const LAYERS = [
  ...["device", "language", "api", "state", "shared", "dials", "findings", "answer", "inspector"],
  ...["reading", "why", "diff", "edits", "parts", "inside", "book", "branches", "compare", "models", "monitor", "room"],
  ...["cases", "roleplay", "library", "lessons", "labs", "report", "wall", "site"],
];

export default defineConfig(
  { ignores: [".deps", "build", "web/api/schema.d.ts"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ["{web,src,scripts,benchmarks}/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["web/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended, compat.configs["flat/recommended"]],
    plugins: { imports },
    settings: {
      lintAllEsApis: true,
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts", ".tsx"] })],
    },
    rules: {
      // The compat plugin does not know these static methods, which TypeScript offers and Safari 17.0 lacks.
      "no-restricted-properties": [
        "error",
        ...["AbortSignal.any", "Map.groupBy", "Object.groupBy", "Promise.withResolvers", "URL.parse"].map((name) => ({
          object: name.split(".")[0],
          property: name.split(".")[1],
          message: "A browser in .browserslistrc lacks it.",
        })),
      ],
      "imports/no-cycle": ["error", { ignoreExternal: true }],
      "imports/no-restricted-paths": [
        "error",
        {
          zones: LAYERS.map((layer, at) => ({
            target: `web/${layer}`,
            from: "web",
            except: [...LAYERS.slice(0, at + 1), "icon.svg"],
          })),
        },
      ],
    },
  },
);

import process from "node:process";

import { defineConfig } from "vitest/config";

import { languages } from "./scripts/languages.ts";

// These of the wall's tests also run on the site.
const ON_THE_SITE = ["tests/site/*.test.ts", "tests/web/{wall,chat,book,formats,panel,experiments,why,inside,picture,labs,training}.test.ts"];
const include = process.env.SILLYTAVERN ? ["tests/peers/*.test.ts"] : process.env.SITE ? ON_THE_SITE : ["tests/web/*.test.ts"];

export default defineConfig({
  plugins: [languages],
  test: {
    include,
    // The first waits long for llama-server, and the others are long random walks.
    exclude: process.env.LARGE ? [] : ["tests/web/{every_score,mixed_use,one_address}.test.ts"],
    setupFiles: "tests/web/in_english.ts",
    // A browser test waits for about half of its time, so two files run at once.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 60_000 } },
  },
});

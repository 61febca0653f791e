import { readdirSync } from "node:fs";

import { defineConfig } from "@lingui/conf";
import { formatter } from "@lingui/format-po";
import { createSwcExtractor } from "@lingui/native-tools";

import { sentenceExtractor } from "./scripts/languages.ts";

export default defineConfig({
  // English has no file, since its words stand in the code.
  locales: readdirSync(`${import.meta.dirname}/languages`).flatMap((name) => /^(.+)\.po$/.exec(name)?.[1] ?? []),
  catalogs: [
    {
      path: "<rootDir>/languages/{locale}",
      include: ["<rootDir>/web", "<rootDir>/lessons", "<rootDir>/src/api/sentences.json"],
      exclude: ["**/*.d.ts", "**/hub_models.json", "**/stored_answer.json"],
    },
  ],
  extractors: [sentenceExtractor, createSwcExtractor()],
  format: formatter({ lineNumbers: false }),
  orderBy: "origin",
});

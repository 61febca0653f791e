// Builds the files that the core asks for by name: the template engine, two vocabularies, lessons and characters.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import type { TiktokenBPE } from "js-tiktoken";
import gpt2 from "js-tiktoken/ranks/gpt2";
import o200k_base from "js-tiktoken/ranks/o200k_base";
import { build } from "vite";

import { target } from "./browsers.ts";
import { requestFields, writePageTypes } from "./build-api.ts";
import { catalogsFor, languages } from "./languages.ts";

export const root = resolve(import.meta.dirname, "..");

/** Libraries say "use client" for servers that render React. The page has none, so the line may go unremarked. */
export const rolldownOptions = { checks: { moduleLevelDirective: false } };

const SANDBOXED_SCRIPTS = {
  "jinja.js": "src/text/jinja/host.ts",
  "patterns.js": "src/text/patterns.ts",
  "csv.js": "src/cases/csv_rows.ts",
};

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

// builtin_vocabulary.cpp describes the format.
function packVocabulary(vocabulary: TiktokenBPE): Buffer {
  const header = JSON.stringify({ pattern: vocabulary.pat_str, special: vocabulary.special_tokens });
  const tokens = vocabulary.bpe_ranks
    .trim()
    .split("\n")
    .flatMap((line) => line.split(" ").slice(2))
    .map((token) => atob(token));
  const idOf = new Map(tokens.map((token, id) => [token, id]));
  const pairs = tokens.slice(256).map((token, index): [number, number] => {
    // Of the ways to cut a token, that with the lowest second half compresses best.
    const [best] = Array.from(token, (_, cut): [number, number] => [
      idOf.get(token.slice(0, cut)) ?? Infinity,
      idOf.get(token.slice(cut)) ?? Infinity,
    ])
      .filter((halves) => halves.every((id) => id < 256 + index))
      .sort((one, other) => one[1] - other[1]);
    if (!best) throw new Error(`Token ${256 + index} is not made of two earlier ones.`);
    return best;
  });
  const ids = [...pairs.map(([left]) => left), ...pairs.map(([, right]) => right)];
  return Buffer.concat([
    Buffer.from(`${header}\n`),
    Buffer.from(tokens.slice(0, 256).join(""), "latin1"),
    ...[0, 8, 16].map((shift) => Buffer.from(ids.map((id) => id >> shift))),
  ]);
}

export async function buildEmbeddedFiles(assets: string): Promise<void> {
  await writePageTypes();
  rmSync(assets, { recursive: true, force: true });
  mkdirSync(join(assets, "vocabularies"), { recursive: true });
  for (const [name, vocabulary] of Object.entries({ gpt2, o200k_base })) {
    writeFileSync(join(assets, "vocabularies", name), packVocabulary(vocabulary));
  }
  writeFileSync(join(assets, "routes.json"), JSON.stringify(requestFields()));
  cpSync(join(root, "src/api/sentences.json"), join(assets, "sentences.json"));
  cpSync(join(root, "characters"), join(assets, "characters"), { recursive: true });
  cpSync(join(root, "src/inspect/steering/ready_made.json"), join(assets, "steering.json"));
  // One file, since the program cannot list a folder that is built into it.
  const lessons = readdirSync(join(root, "lessons"))
    .sort()
    .map((name) => [name, readFileSync(join(root, "lessons", name), "utf8")]);
  writeFileSync(join(assets, "lessons.json"), JSON.stringify(Object.fromEntries(lessons)));
  for (const [name, entry] of Object.entries(SANDBOXED_SCRIPTS)) {
    await build({
      root,
      logLevel: "warn",
      build: {
        outDir: assets,
        emptyOutDir: false,
        target: "es2022",
        lib: { entry, formats: ["iife"], name: "host", fileName: () => name },
      },
    });
  }
  // An exported page holds its script, styles and fonts itself.
  await build({
    root,
    logLevel: "warn",
    plugins: [languages],
    define: { "process.env.NODE_ENV": '"production"' },
    build: {
      outDir: assets,
      emptyOutDir: false,
      target,
      rolldownOptions,
      lib: {
        entry: "web/library/handout.tsx",
        formats: ["iife"],
        name: "handout",
        fileName: () => "handout.js",
        cssFileName: "handout",
      },
    },
  });
  const script = readFileSync(join(assets, "handout.js"), "utf8");
  const catalogs = JSON.stringify(await catalogsFor(script, join(root, "languages"))).replaceAll("<", "\\u003c");
  writeFileSync(join(assets, "handout.js"), `const CATALOGS = ${catalogs};\n${script}`);
  if (/<\/script|<!--/i.test(script)) {
    throw new Error("handout.js would end the script element that it stands in.");
  }
}

// Builds what the program carries inside it (the page, the template engine, two vocabularies, lessons, characters),
// and writes the C++ file that embeds them. CMake runs it with the output folder as its argument.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

import type { TiktokenBPE } from "js-tiktoken";
import gpt2 from "js-tiktoken/ranks/gpt2";
import o200k_base from "js-tiktoken/ranks/o200k_base";
import { build } from "vite";

import { findLabCode } from "./lab-code.ts";

import { requestFields, writePageTypes } from "./build-api.ts";

const root = resolve(import.meta.dirname, "..");
const output = resolve(process.argv[2] ?? "build");
const assets = join(output, "assets");

// builtin_vocabulary.cpp describes the format.
function packVocabulary(vocabulary: TiktokenBPE): Buffer {
  const header = JSON.stringify({ pattern: vocabulary.pat_str, special: vocabulary.special_tokens });
  const tokens = vocabulary.bpe_ranks
    .trim()
    .split("\n")
    .flatMap((line) => line.split(" ").slice(2))
    .map((token) => Buffer.from(token, "base64"));
  return Buffer.concat([Buffer.from(`${header}\n`), ...tokens.flatMap((bytes) => [Buffer.of(bytes.length), bytes])]);
}

function embeddingSource(paths: string[]): string {
  const quote = (text: string): string => JSON.stringify(text);
  const data = paths.map((path, index) => {
    const [begin, end] = [`seeit_file_${index}`, `seeit_file_${index}_end`];
    return `asm(READ_ONLY ${quote(`${begin}: .incbin ${quote(path)}\n${end}: .byte 0\n.text`)});
extern const char ${begin}[] asm("${begin}") HIDDEN, ${end}[] asm("${end}") HIDDEN;`;
  });
  const lookups = paths.map(
    (path, index) =>
      `  if (name == ${quote(relative(assets, path))}) return std::string_view(seeit_file_${index}, seeit_file_${index}_end);`,
  );
  return `#include "support/embedded.h"
#ifdef __APPLE__
#define READ_ONLY ".const\\n"
#else
#define READ_ONLY ".section .rodata\\n"
#endif
#define HIDDEN __attribute__((visibility("hidden")))
${data.join("\n")}
std::optional<std::string_view> seeit::embedded_file(std::string_view name) {
${lookups.join("\n")}
  return std::nullopt;
}
`;
}

await writePageTypes();
rmSync(assets, { recursive: true, force: true });
mkdirSync(join(assets, "vocabularies"), { recursive: true });
for (const [name, vocabulary] of Object.entries({ gpt2, o200k_base })) {
  writeFileSync(join(assets, "vocabularies", name), packVocabulary(vocabulary));
}
writeFileSync(join(assets, "routes.json"), JSON.stringify(requestFields()));
cpSync(join(root, "characters"), join(assets, "characters"), { recursive: true });
// One file, since the program cannot list a folder that is built into it.
const lessons = readdirSync(join(root, "lessons"))
  .sort()
  .map((name) => [name, readFileSync(join(root, "lessons", name), "utf8")]);
writeFileSync(join(assets, "lessons.json"), JSON.stringify(Object.fromEntries(lessons)));
await build({
  root,
  logLevel: "warn",
  build: {
    outDir: assets,
    emptyOutDir: false,
    target: "es2022",
    lib: { entry: "src/text/jinja/host.ts", formats: ["iife"], name: "host", fileName: () => "jinja.js" },
  },
});
// An exported page holds its script, styles and fonts itself.
await build({
  root,
  logLevel: "warn",
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    outDir: assets,
    emptyOutDir: false,
    lib: {
      entry: "web/library/handout.tsx",
      formats: ["iife"],
      name: "handout",
      fileName: () => "handout.js",
      cssFileName: "handout",
    },
  },
});
if (/<\/script|<!--/i.test(readFileSync(join(assets, "handout.js"), "utf8"))) {
  throw new Error("handout.js would end the script element that it stands in.");
}
await build({
  root: join(root, "web"),
  logLevel: "warn",
  define: { LAB_CODE: JSON.stringify(findLabCode(root)) },
  build: { outDir: join(assets, "page"), emptyOutDir: true, assetsInlineLimit: 0 },
});

const files = readdirSync(assets, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));
writeFileSync(join(output, "embedded.cpp"), embeddingSource(files));

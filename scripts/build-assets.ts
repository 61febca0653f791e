// Builds the page, and writes the C++ file that embeds it with the core's own files. CMake runs it with the output
// folder as its argument.
import { writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

import { build } from "vite";

import { OLDEST_BROWSERS, target } from "./browsers.ts";
import { buildEmbeddedFiles, filesIn, rolldownOptions, root } from "./embedded-files.ts";
import { findLabCode } from "./lab-code.ts";
import { languages } from "./languages.ts";

const output = resolve(process.argv[2] ?? "build");
const assets = join(output, "assets");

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

await buildEmbeddedFiles(assets);
await build({
  root: join(root, "web"),
  logLevel: "warn",
  plugins: [languages],
  define: { LAB_CODE: JSON.stringify(findLabCode(root)), OLDEST_BROWSERS },
  build: { outDir: join(assets, "page"), emptyOutDir: true, assetsInlineLimit: 0, target, rolldownOptions },
});

writeFileSync(join(output, "embedded.cpp"), embeddingSource(filesIn(assets)));

// Puts the site together in build/site, from the page, its worker and the modules in build/browser.
// Its argument, if there is one, names a model to put beside the page.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { constants, zstdCompressSync } from "node:zlib";

import { build, minifySync, type Plugin } from "vite";

import type { SiteModel } from "../web/site/worker/model_list.ts";
import { OLDEST_BROWSERS, target } from "./browsers.ts";
import { buildEmbeddedFiles, filesIn, rolldownOptions, root } from "./embedded-files.ts";
import { siteLicences } from "./install/licences.ts";
import { findLabCode } from "./lab-code.ts";
import { languages } from "./languages.ts";

// `make test` compiles only the module that its browser loads. That site must never be published or installed.
const { ONLY_MODULE } = process.env;
const site = join(root, ONLY_MODULE ? "build/partial-site" : "build/site");
const modules = join(root, "build/browser");
const read = (...path: string[]): Buffer => readFileSync(join(...path));

const compressed = (content: Buffer): Buffer =>
  zstdCompressSync(content, { params: { [constants.ZSTD_c_compressionLevel]: 19 } });

/** Each file that the worker asks for by name, as it is to be served. */
async function largeFiles(): Promise<{ name: string; file: string; content: Buffer }[]> {
  const embedded = join(modules, "embedded");
  await buildEmbeddedFiles(embedded);
  const compiled = ONLY_MODULE ? [ONLY_MODULE] : ["one_thread", "threads", "grammars"];
  const cores = compiled.filter((name) => name !== "grammars");
  const plain: [string, Buffer][] = [
    ...filesIn(embedded).map((path): [string, Buffer] => [relative(modules, path), read(path)]),
    ...compiled.map((name): [string, Buffer] => [`${name}.wasm`, read(modules, `${name}.wasm`)]),
    ["sqlite.wasm", read(root, "node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm")],
    ["quickjs.wasm", read(root, "node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm")],
  ];
  const glue = (name: string): string => minifySync(`${name}.mjs`, read(modules, `${name}.mjs`).toString()).code;
  return [
    // As ".zst", some hosts would have the browser unpack them first.
    ...plain.map(([name, content]) => ({ name, type: "bin", content: compressed(content) })),
    ...cores.map((name) => ({ name: `${name}.js`, type: "js", content: Buffer.from(glue(name)) })),
  ].map(({ name, type, content }) => {
    const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
    return { name, content, file: `${name.split("/").at(-1)?.split(".")[0]}-${hash}.${type}` };
  });
}

// The worker hands these libraries their modules itself, so the copies that they name are left out.
const withoutOwnFiles: Plugin = {
  name: "without-own-files",
  enforce: "pre",
  transform: (code, id) =>
    /sqlite-wasm|@jitl/.test(id) ? code.replaceAll("import.meta.url", "self.location.href") : null,
};

function models(packed: string | undefined): SiteModel[] {
  const onHub = JSON.parse(read(root, "web/site/hub_models.json").toString()) as SiteModel[];
  if (!packed) return onHub;
  const command = ["pack", "--json", "--model", packed, "--out", site];
  const own = JSON.parse(
    execFileSync(join(root, "build/seeit"), command, { stdio: ["ignore", "pipe", "inherit"] }).toString(),
  ) as SiteModel;
  return [own, ...onHub.filter(({ name }) => name !== own.name)];
}

const assets = await largeFiles();
await build({
  root: join(root, "web/site/start"),
  mode: "site",
  plugins: [languages],
  base: "./",
  logLevel: "warn",
  define: {
    LAB_CODE: JSON.stringify(findLabCode(root)),
    OLDEST_BROWSERS,
    SITE_ASSETS: JSON.stringify(Object.fromEntries(assets.map(({ name, file }) => [name, file]))),
    SOURCE_URL: JSON.stringify(process.env.SOURCE_URL ?? ""),
  },
  worker: { format: "es", plugins: () => [withoutOwnFiles] },
  // The page without a model shares styles with the wall, whose script comes later.
  build: {
    outDir: site,
    emptyOutDir: true,
    target,
    cssCodeSplit: false,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions,
  },
});
await build({
  root,
  logLevel: "warn",
  build: {
    outDir: site,
    emptyOutDir: false,
    lib: {
      entry: "web/site/start/service-worker.ts",
      formats: ["iife"],
      name: "worker",
      fileName: () => "service-worker.js",
    },
  },
});
for (const { file, content } of assets) writeFileSync(join(site, "assets", file), content);
writeFileSync(join(site, "LICENSES.txt"), siteLicences(join(root, ".deps")));
writeFileSync(join(site, "files.json"), JSON.stringify(filesIn(site).map((path) => relative(site, path))));
writeFileSync(join(site, "models.json"), JSON.stringify(models(process.argv[2])));
console.log(`The site is in ${relative(root, site)}. Any static host can serve that folder.`);

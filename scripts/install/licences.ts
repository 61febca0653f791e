import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

interface Work {
  name: string;
  version: string;
  license: string;
  texts: string[];
}

interface CondaRecord extends Omit<Work, "texts"> {
  files: string[];
  extracted_package_dir: string;
}

const COMPILED_IN = ["cli11", "indicators", "libboost-headers", "nlohmann_json", "quickjs"];
const IN_THE_SITE = ["emscripten", "fmt", "libboost-headers", "libhwy", "nlohmann_json"];
const root = resolve(import.meta.dirname, "../..");

const readJson = (path: string): unknown => JSON.parse(readFileSync(path, "utf8"));

function textsIn(folder: string, recursive: boolean): string[] {
  return (existsSync(folder) ? readdirSync(folder, { recursive, withFileTypes: true }) : [])
    .filter((entry) => entry.isFile() && (recursive || /^(licen[cs]e|copying|notice)/i.test(entry.name)))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
}

function npmWorks(): Work[] {
  const { packages } = readJson(join(root, "package-lock.json")) as { packages: Record<string, { dev?: boolean }> };
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder !== "" && !dev)
    .map(([folder]) => ({
      ...(readJson(join(root, folder, "package.json")) as Work),
      texts: textsIn(join(root, folder), false),
    }));
}

function condaWorks(environment: string, isWanted: (record: CondaRecord) => boolean): Work[] {
  const records = join(environment, "conda-meta");
  return readdirSync(records)
    .filter((name) => name.endsWith(".json"))
    .map((name) => readJson(join(records, name)) as CondaRecord)
    .filter(isWanted)
    .map((record) => {
      if (!existsSync(record.extracted_package_dir)) {
        throw new Error(
          `conda's cache no longer has the licence of ${record.name}. Remove .deps/build.done and try again.`,
        );
      }
      const installed = record.files.filter((file) => /^share\/.*licen[cs]e/i.test(file));
      const texts = installed.map((file) => readFileSync(join(environment, file), "utf8"));
      return { ...record, texts: [...textsIn(join(record.extracted_package_dir, "info/licenses"), true), ...texts] };
    });
}

const xgrammar = (environment: string): Work => ({
  name: "XGrammar, with DLPack and picojson",
  version: "0.2.9",
  license: "Apache-2.0 AND BSD-2-Clause",
  texts: textsIn(join(environment, "share/xgrammar"), true),
});

const PREFACE = `See It Think includes these works. The libraries are conda-forge's builds, whose recipes name their sources.
The GPT-2 and o200k_base vocabularies are OpenAI's, under the MIT licence, and come from js-tiktoken.
The GPL, to which GCC's libraries add their exception, is at https://www.gnu.org/licenses/gpl-3.0.txt.`;

function notices(works: Work[]): string {
  const sections = works.flatMap(({ name, version, license, texts }) => [
    `======== ${name} ${version}: ${license}`,
    ...texts,
  ]);
  return [PREFACE, ...sections].join("\n\n");
}

/** The licences of all that is built into the program, and of the `libraries` from a conda environment. */
export function licenceNotices(environment: string, libraries: string[]): string {
  const isWanted = ({ name, files }: CondaRecord): boolean =>
    COMPILED_IN.includes(name) || libraries.some((library) => files.includes(`lib/${library}`));
  return notices([
    ...npmWorks(),
    ...(environment ? [xgrammar(environment), ...condaWorks(environment, isWanted)] : []),
  ]);
}

/** The same for the site. `environments` is the folder that holds the build's and the site's. */
export function siteLicences(environments: string): string {
  const isWanted = ({ name }: CondaRecord): boolean => IN_THE_SITE.includes(name);
  return notices([
    ...npmWorks(),
    xgrammar(join(environments, "build")),
    ...["build", "site"].flatMap((name) => condaWorks(join(environments, name), isWanted)),
  ]);
}

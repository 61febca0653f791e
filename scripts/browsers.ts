// What the build needs to know of .browserslistrc.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const list = readFileSync(join(import.meta.dirname, "../.browserslistrc"), "utf8");
const oldest = [...list.matchAll(/^(\w+) >= ([\d.]+)$/gm)].map(([, name = "", version = ""]) => ({ name, version }));

/** Newer syntax in scripts and styles is rewritten for these. */
export const target = oldest.map(({ name, version }) => name.replace("_saf", "") + version);

export const OLDEST_BROWSERS = JSON.stringify(
  oldest
    .filter(({ name }) => name !== "ios_saf")
    .map(({ name, version }) => `${name.charAt(0).toUpperCase()}${name.slice(1)} ${version}`)
    .join(", "),
);

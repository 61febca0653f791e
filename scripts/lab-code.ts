// Finds the code that each lab shows. In the C++ it stands between "// lab N begin: Title" and "// lab N end".
// Run alone, it writes what it found to the file given, if that has changed, so that CMake knows when to rebuild the page.
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

export interface Stretch {
  lab: number;
  title: string;
  file: string;
  code: string;
}

const LABS_THAT_NEED_CODE = [1, 2, 3, 4, 5];
const MARK = /^\s*\/\/ lab (\d+) (?:begin: *(\S.*)|end)\s*$/;
const LIKE_A_MARK = /\/\/\s*lab\s*\d+\s*(begin|end)/i;

function unindented(lines: string[]): string {
  const depth = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines
    .map((line) => line.slice(depth))
    .join("\n")
    .replace(/^\n+|\s+$/g, "");
}

/** The stretches of different labs may overlap, so each leaves out the others' marks. */
function stretchesIn(file: string, source: string): Stretch[] {
  const found: Stretch[] = [];
  const open = new Map<number, { title: string; lines: string[] }>();
  for (const [index, line] of source.split(/\r?\n/).entries()) {
    const fault = (what: string): Error => new Error(`${file}:${index + 1}: ${what}`);
    const [, number, title] = MARK.exec(line) ?? [];
    if (number === undefined) {
      if (LIKE_A_MARK.test(line)) throw fault('Write "// lab N begin: Title" or "// lab N end", alone on its line.');
      for (const { lines } of open.values()) lines.push(line);
      continue;
    }
    const lab = Number(number);
    const begun = open.get(lab);
    if (title !== undefined) {
      if (begun) throw fault(`Lab ${lab} begins again before it has ended.`);
      open.set(lab, { title: title.trim(), lines: [] });
      continue;
    }
    if (!begun) throw fault(`Lab ${lab} ends without having begun.`);
    const code = unindented(begun.lines);
    if (!code) throw fault(`Lab ${lab} marks no code.`);
    found.push({ lab, title: begun.title, file, code });
    open.delete(lab);
  }
  for (const lab of open.keys()) throw new Error(`${file}: Lab ${lab} begins and never ends.`);
  return found;
}

/** Every marked stretch under `root`/src, by file and then by line. */
export function findLabCode(root: string): Stretch[] {
  const found = globSync("src/**/*.{cpp,h}", { cwd: root })
    .sort()
    .flatMap((file) => stretchesIn(file, readFileSync(join(root, file), "utf8")));
  const missing = LABS_THAT_NEED_CODE.find((number) => !found.some(({ lab }) => lab === number));
  if (missing)
    throw new Error(`Lab ${missing} has no code to show: nothing in src/ is marked "// lab ${missing} begin".`);
  return found;
}

if (import.meta.main) {
  const output = process.argv[2] ?? "build/lab-code.json";
  const json = JSON.stringify(findLabCode(resolve(import.meta.dirname, "..")));
  if (!existsSync(output) || readFileSync(output, "utf8") !== json) writeFileSync(output, json);
}

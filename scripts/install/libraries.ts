import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

/** Copies into lib/seeit all that the program loads from `environment`, points it there, and gives their names. */
export function bundleLibraries(prefix: string, environment: string): string[] {
  const patchelf = (...flags: string[]): string =>
    execFileSync(join(environment, "bin/patchelf"), flags, { encoding: "utf8" });
  const folder = join(prefix, "lib/seeit");
  const copied = new Set<string>();

  function bundle(file: string, searchPath: string): void {
    for (const needed of patchelf("--print-needed", file).split("\n").filter(Boolean)) {
      const name = basename(needed);
      const source = join(environment, "lib", name);
      if (!existsSync(source)) continue; // The system's C library.
      // SQLiteCpp names SQLite by its whole path.
      if (needed !== name) patchelf("--replace-needed", needed, name, file);
      if (copied.has(name)) continue;
      copied.add(name);
      copyFileSync(source, join(folder, name));
      bundle(join(folder, name), "$ORIGIN");
    }
    patchelf("--force-rpath", "--set-rpath", searchPath, file);
  }

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  bundle(join(prefix, "bin/seeit"), "$ORIGIN/../lib/seeit");
  return [...copied];
}

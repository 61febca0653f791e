// The script that script_pattern.cpp runs inside QuickJS.
const MOST_KEPT = 2000;

const compiled = new Map<string, RegExp | undefined>();
let text = "";

function compile(request: string): RegExp {
  return new RegExp(...(JSON.parse(request) as [source: string, flags: string]));
}

function compileIfSound(request: string): RegExp | undefined {
  try {
    return compile(request);
  } catch {
    return undefined;
  }
}

Object.assign(globalThis, {
  check(request: string): void {
    compile(request);
  },
  lookIn(next: string): void {
    text = next;
  },
  /** Gives the match and the text up to its end, or null. */
  find(request: string): string {
    if (compiled.size === MOST_KEPT) compiled.clear();
    if (!compiled.has(request)) compiled.set(request, compileIfSound(request));
    const pattern = compiled.get(request);
    if (pattern) pattern.lastIndex = 0;
    const found = pattern?.exec(text);
    if (!found) return "null";
    return JSON.stringify([found[0], text.slice(0, found.index + found[0].length)].map((part) => part.toWellFormed()));
  },
});

export {};

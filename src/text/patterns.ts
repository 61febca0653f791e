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

function search(request: string, from: number): RegExpExecArray | null | undefined {
  if (compiled.size === MOST_KEPT) compiled.clear();
  if (!compiled.has(request)) compiled.set(request, compileIfSound(request));
  const pattern = compiled.get(request);
  if (pattern) pattern.lastIndex = from;
  return pattern?.exec(text);
}

/** Gives the match and the text up to its end, or null. */
function report(found: RegExpExecArray | null | undefined): string {
  if (!found) return "null";
  return JSON.stringify([found[0], text.slice(0, found.index + found[0].length)].map((part) => part.toWellFormed()));
}

Object.assign(globalThis, {
  check(request: string): void {
    compile(request);
  },
  lookIn(next: string): void {
    text = next;
  },
  find: (request: string): string => report(search(request, 0)),
  findBetween(request: string): string {
    const [source, flags, from, past] = JSON.parse(request) as [string, string, number, number];
    const pattern = JSON.stringify([source, `${flags.replaceAll(/[gy]/g, "")}g`]);
    let found = search(pattern, from);
    // Under the flag "u", a search from inside a character begins before it, so whole characters are passed.
    while (found && (!found[0] || found.index + found[0].length <= past))
      found = search(pattern, found.index + ((text.codePointAt(found.index) ?? 0) > 0xffff ? 2 : 1));
    return report(found);
  },
});

export {};

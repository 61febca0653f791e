import type { Token } from "../api/types";

/** Tokens that are drawn as one, because cutting between them would break a character or a joined-up word. */
export interface Chip {
  start: number;
  end: number;
  text: string;
  part: Token["part"];
}

const graphemes = new Intl.Segmenter();
// Scripts whose letters join up, or hang from one line.
const JOINING = String.raw`(?=[\p{L}\p{M}])[\p{scx=Arabic}\p{scx=Syriac}\p{scx=Nko}\p{sc=Devanagari}\p{sc=Bengali}\p{sc=Gurmukhi}]`;
const LAST_JOINS = new RegExp(`${JOINING}$`, "u");
const FIRST_JOINS = new RegExp(`^${JOINING}`, "u");
// eslint-disable-next-line no-control-regex
const ASCII = /^[\x00-\x7f]*$/;

function joins(before: string, after: string): boolean {
  if (!before || !after || ASCII.test(before.slice(-1) + after.charAt(0))) return false;
  if (LAST_JOINS.test(before) && FIRST_JOINS.test(after)) return true;
  return graphemes.segment(before + after).containing(before.length)?.index !== before.length;
}

// A token always follows the same tokens, so whether it starts a chip is worked out once.
const joinsBack = new WeakMap<Token, boolean>();

export function toChips(tokens: readonly Token[], from = 0): Chip[] {
  const chips: Chip[] = [];
  let run: Chip | undefined; // Tokens that wait for the last byte of a character.
  const close = (token: Token, whole: Chip): void => {
    const last = chips.at(-1);
    let joined = joinsBack.get(token);
    if (joined === undefined) {
      joined = whole.part !== "marker" && last?.part === whole.part && joins(last.text, whole.text);
      joinsBack.set(token, joined);
    }
    if (last && joined) {
      last.end = whole.end;
      last.text += whole.text;
    } else {
      chips.push(whole);
    }
  };

  tokens.forEach((token, position) => {
    if (run && token.part === "marker") chips.push(run);
    if (!run || token.part === "marker") run = { start: position, end: position, text: "", part: token.part };
    run.end = position + 1;
    run.text += token.part === "marker" ? token.text : token.adds;
    if (token.unfinished && token.part !== "marker") return;
    close(token, run);
    run = undefined;
  });
  if (run) chips.push(run);
  return from > 0 ? chips.filter((chip) => chip.end > from) : chips;
}

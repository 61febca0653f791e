// Links and lessons take an answer elsewhere by asking for it again. This says what that takes.
import { t } from "@lingui/core/macro";

import type { Dials, WholeAnswer } from "../api/types";
import { type Address, renumbered } from "./address";
import { useLooking } from "./looking";
import { currentSetup } from "./setup";
import { bookTable, dialTable } from "./tables";

/** The address as another wall must read it, which has dials of its own. */
export function portableAddress(number: (answer: number) => number): Address {
  const { view = "chat", section, tab, pinned, whatIf, picture, details } = useLooking.getState();
  const moved = whatIf === true && (tab === "funnel" || tab === "sample");
  const dials = moved
    ? { title: t`Other dials`, dials: unusualDials(currentSetup().dials) }
    : whatIf !== true && whatIf;
  return renumbered({ view, section, tab, pinned, whatIf: dials, picture, details }, number);
}

export function unusualDials(dials: Dials): Dials {
  const { defaults } = dialTable();
  return Object.fromEntries(
    Object.entries(dials).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(defaults[name])),
  );
}

/** The dials that give an answer again, at the length that Stop or Continue gave it. */
export function dialsToRepeat({ dials, tokens, fork, stop }: WholeAnswer): Dials {
  // The limit counts only what the model wrote itself.
  const written = tokens.slice(fork?.position).filter(({ picked_by }) => picked_by !== "hand").length;
  const resized = stop === "stopped" || written > Number(dials.max_tokens ?? Infinity);
  return resized ? { ...dials, max_tokens: Math.max(1, written) } : dials;
}

/** What an answer was written with that cannot travel, if anything. */
export function whatStaysBehind({ origin, book, model }: WholeAnswer): string | undefined {
  if (model.edits) return t`an answer that an edited model wrote`;
  if (origin) return origin.from === "client" ? t`a client's request` : t`an imported chat`;
  if (book.play) return t`a character or a lorebook`;
  const part = bookTable().parts.find(({ kind }) => kind !== "system" && book.parts[kind]?.text);
  return part && t`the book's part “${part.label}”`;
}

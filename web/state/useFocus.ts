import { useState } from "react";

import type { Place } from "../api/client";
import type { Token } from "../api/types";
import type { Answer, Drawn } from "./feed";

export type Tab = "guesses" | "funnel" | "explore" | "sample" | "inside" | "whole" | "notes";

interface Looking {
  /** It holds only while this is the newest answer: a new one takes the wall back. */
  newest: number | undefined;
  tab: Tab;
  shown?: number | undefined;
  /** An answer to scroll the chat to. */
  wanted?: number | undefined;
  pinned?: Place | undefined;
  hovered?: Place | undefined;
  /** Whether the panel uses the dials as they are now, instead of the answer's own. */
  whatIf?: boolean;
}

export interface Target<Node = Answer> extends Place {
  of: Node;
  token: Token;
}

export interface Focus<Node = Answer> {
  tab: Tab;
  whatIf: boolean;
  /** The answer at the end of the chat on the wall. */
  last: Node | undefined;
  /** The token that the panel is about: the one hovered, or pinned, or else the latest. */
  target: Target<Node> | undefined;
  pinned: Place | undefined;
  wanted: number | undefined;
  look: (change: Partial<Looking>) => void;
}

export function useFocus<Node extends Drawn & Partial<Pick<Answer, "fork">>>(
  feed: { answers: ReadonlyMap<number, Node>; newest?: number | undefined },
  guessesOnly = false,
): Focus<Node> {
  const [stored, setStored] = useState<Looking>({ newest: feed.newest, tab: "guesses" });
  // A typed answer is asked for from "Whole answer", and that is where its odds show.
  const typed = feed.answers.get(feed.newest ?? -1)?.fork?.position === 0;
  const stays = (tab: Tab): boolean => tab === "notes" || (tab === "whole" && typed);
  const valid = (looking: Looking): Looking =>
    looking.newest === feed.newest
      ? looking
      : { newest: feed.newest, tab: stays(looking.tab) ? looking.tab : "guesses" };
  const { tab, shown, wanted, pinned, hovered, whatIf = false } = valid(stored);

  const last = feed.answers.get(shown ?? -1) ?? feed.answers.get(feed.newest ?? -1);
  const latest = last && { answer: last.id, position: last.tokens.length - 1 };
  const place = (tab === "guesses" ? hovered : undefined) ?? pinned ?? latest;
  const of = place && feed.answers.get(place.answer);
  const token = place && of?.tokens[place.position];

  return {
    tab,
    whatIf,
    last,
    target: place && of && token && { ...place, of, token },
    pinned,
    wanted,
    look: (change) => setStored((before) => ({ ...valid(before), ...change, ...(guessesOnly && { tab: "guesses" }) })),
  };
}

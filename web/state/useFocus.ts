import { useState } from "react";

import type { Place } from "../api/client";
import type { Token } from "../api/types";
import type { Tab } from "./address";
import type { Answer, Drawn } from "./feed";
import { restingPosition } from "./restingToken";

export interface Pointing {
  tab: Tab;
  pinned: Place | undefined;
  hovered: Place | undefined;
}

export interface Target<Node = Answer> extends Place {
  of: Node;
  token: Token;
}

export interface Focus<Node = Answer> {
  tab: Tab;
  /** The answer at the end of the chat. */
  last: Node | undefined;
  /** The token that the panel is about. */
  target: Target<Node> | undefined;
  pinned: Place | undefined;
  look: (change: Partial<Pointing>) => void;
}

/** The token that is hovered, or pinned, or else the one that the last answer rests on. */
export function targetOf<Node extends Drawn>(
  answers: ReadonlyMap<number, Node>,
  last: Node | undefined,
  { tab, pinned, hovered }: Pointing,
): Target<Node> | undefined {
  const resting = last && { answer: last.id, position: restingPosition(last) };
  for (const place of [tab === "guesses" ? hovered : undefined, pinned, resting]) {
    const of = place && answers.get(place.answer);
    const token = place && of?.tokens[place.position];
    if (place && of && token) return { ...place, of, token };
  }
  return undefined;
}

const NOWHERE: Pointing = { tab: "guesses", pinned: undefined, hovered: undefined };

export interface Pin {
  pinned: Place | undefined;
  onPin: (pinned: Place | undefined) => void;
}

/** The focus of a page that shows only guesses: a replay, or a phone. A new answer takes it back. */
export function useFocus<Node extends Drawn>(
  feed: {
    answers: ReadonlyMap<number, Node>;
    newest?: number | undefined;
  },
  pin?: Pin,
): Focus<Node> {
  const { answers, newest } = feed;
  const [stored, setStored] = useState({ ...NOWHERE, newest });
  const valid = (kept: typeof stored): typeof stored => (kept.newest === newest ? kept : { ...NOWHERE, newest });
  const pointing = { ...valid(stored), ...pin };
  const last = answers.get(newest ?? -1);
  return {
    tab: "guesses",
    last,
    target: targetOf(answers, last, pointing),
    pinned: pointing.pinned,
    look(change) {
      if ("pinned" in change) pin?.onPin(change.pinned);
      setStored((before) => ({ ...valid(before), ...change, tab: "guesses" }));
    },
  };
}

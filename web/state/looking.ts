// What this tab is looking at. It is all that the page keeps for itself, and the address mirrors it.
import { useEffect } from "react";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import { create } from "zustand";

import type { Dials } from "../api/types";
import { openLab } from "../labs/useLink";
import { IS_SITE } from "../site/isSite";
import { type Address, formatAddress, INSIDE_TABS, parseAddress, type ViewName } from "./address";
import type { Answer } from "./feed";
import { modelOf, onWallOf, shownOf, useFeed } from "./server";
import { experimentOf, pathTo } from "./tree";
import { type Focus, type Pointing, type Target, targetOf } from "./useFocus";

// Browsers refuse very many changes of address in a row, as a held arrow key would make, so those wait for a pause.
const PAUSE_MS = 150;

export interface NamedDials {
  title: string;
  dials: Dials;
}

export interface Looking extends Address, Pointing {
  /** An answer to scroll the chat to. */
  wanted: number | undefined;
  /** Whether the panel uses the dials as they are now, or those of a preset, instead of the answer's own. */
  whatIf: boolean | NamedDials;
  /** The picture of the model stays, whatever the panel shows. */
  picture: boolean;
}

export const showsPicture = ({ picture, tab }: Looking): boolean => picture || INSIDE_TABS.includes(tab);

export const useLooking = create<Looking>(() => ({
  ...parseAddress(location.hash),
  hovered: undefined,
  wanted: undefined,
  whatIf: false,
  picture: false,
}));

let writing: number | undefined;
let lastChange = -Infinity;
// The address that the store was last read from or written to. Any other was brought by Back, Forward or a link.
let known = location.hash;

function readAddress(): void {
  if (location.hash === known) return;
  known = location.hash;
  const address = parseAddress(known);
  useLooking.setState(address.view === "labs" ? { view: "labs" } : address);
}

function writeAddress(replace: boolean): void {
  clearTimeout(writing);
  readAddress();
  const looking = useLooking.getState();
  const hash = formatAddress(looking);
  if (looking.view === "labs" || hash === known) return;
  known = hash;
  navigate(location.pathname + location.search + hash, { replace });
}

/** Changes the panel's tab or token. Back does not undo it. */
export function look(change: Partial<Omit<Looking, "view" | "section">>): void {
  const { tab, pinned } = useLooking.getState();
  // A funnel opens on the dials that wrote its token.
  const opens =
    (change.tab === "funnel" && tab !== "funnel" && tab !== "sample") ||
    (change.pinned && pinned && change.pinned.answer !== pinned.answer);
  useLooking.setState(opens ? { whatIf: false, ...change } : change);
  if (formatAddress(useLooking.getState()) === known) return;
  clearTimeout(writing);
  if (performance.now() - lastChange > PAUSE_MS) writeAddress(true);
  else writing = window.setTimeout(() => writeAddress(true), PAUSE_MS);
  lastChange = performance.now();
}

/** Goes to a view. Back returns from it. */
export function goTo(view: ViewName, section?: string): void {
  writeAddress(true);
  const now = useLooking.getState();
  if (view === "labs") return openLab(section);
  const tab = (view === "book") === (now.view === "book") ? now.tab : view === "book" ? "notes" : "guesses";
  // Side by side and Branches show answers that the other views do not, so a pin does not follow to or from them.
  const apart = view !== now.view && [view, now.view].some((name) => name === "compare" || name === "branches");
  useLooking.setState({ view, section, tab, hovered: undefined, ...(apart && { pinned: undefined }) });
  writeAddress(view === (now.view ?? "chat") && section === now.section);
}

const lastSections = new Map<ViewName | undefined, string | undefined>();
useLooking.subscribe(({ view, section }) => lastSections.set(view, section));

/** Goes to a view as it was left. The chat and the labs find their own way back. */
export function returnTo(view: ViewName): void {
  goTo(view, view === "chat" || view === "labs" ? undefined : lastSections.get(view));
}

/** Follows Back, Forward and links. */
export function useAddress(): void {
  const hash = useLocationProperty(() => location.hash);
  useEffect(readAddress, [hash]);
}

// A new answer or another conversation takes the panel back, and so does a change of path that hides its token.
useFeed.subscribe((feed, before) => {
  // After a reload, the site brings its conversation back only with the model.
  if (before.lastNumber === 0 || (IS_SITE && !modelOf(before))) return;
  const { tab, pinned } = useLooking.getState();
  const asked = feed.newest !== before.newest && feed.answers.get(feed.newest ?? -1)?.aside?.kind !== "score";
  if (asked || feed.since !== before.since) {
    look({
      tab: tab === "notes" ? tab : "guesses",
      pinned: undefined,
      hovered: undefined,
      wanted: undefined,
      whatIf: false,
      picture: feed.since === before.since && showsPicture(useLooking.getState()),
    });
  } else if (
    feed.shown !== before.shown &&
    !pathTo(feed.answers, shownOf(feed)).some(({ id }) => id === pinned?.answer)
  ) {
    look({ pinned: undefined, hovered: undefined });
  }
});

/** The answer that the panel and the tiles are about while no token is pinned. */
export function useAnswerInHand(): Answer | undefined {
  const comparing = useLooking(({ view }) => view === "compare");
  return useFeed((feed) => (comparing ? experimentOf(feed.answers, "dials").find(Boolean) : onWallOf(feed)));
}

/** The token that the panel is about. */
export function useTarget(): Target | undefined {
  const answers = useFeed((feed) => feed.answers);
  const last = useAnswerInHand();
  const tab = useLooking((looking) => looking.tab);
  const pinned = useLooking((looking) => looking.pinned);
  const hovered = useLooking((looking) => looking.hovered);
  return targetOf(answers, last, { tab, pinned, hovered });
}

/** For the parts that the wall shares with replays and phones, which keep a focus of their own. */
export function useWallFocus(): Focus {
  const tab = useLooking((looking) => looking.tab);
  const pinned = useLooking((looking) => looking.pinned);
  return { tab, pinned, last: useAnswerInHand(), target: useTarget(), look };
}

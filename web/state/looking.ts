// What this tab is looking at: the address, and the token under the pointer.
import { useEffect } from "react";
import { create } from "zustand";

import { IS_SITE } from "../api/isSite";
import { type Address, EDITING_TABS, INSIDE_TABS, parseAddress, START, type ViewName } from "./address";
import { DETAILS, type Lifetime, lifetimeOf, withValue } from "./details";
import type { Answer } from "./feed";
import { type Invitation, invitationIn } from "./links";
import { hasMoved, readLocation, useLocationHash, writeLocation, writeLocationSoon } from "./router";
import { modelOf, onWallOf, shownOf, useFeed } from "./server";
import { keep, recall } from "../device/storage";
import { experimentOf, pathTo } from "./tree";
import { type Focus, type Pointing, type Target, targetOf } from "./useFocus";

export interface Looking extends Address, Pointing {
  /** An answer to scroll the chat to. */
  wanted: number | undefined;
  /** What a link has brought, until the user takes it or turns it down. */
  invitation?: Invitation | undefined;
}

export const showsPicture = ({ picture, tab }: Address): boolean => picture || INSIDE_TABS.includes(tab);

/** Whether the panel holds a finding, which gets the big pane. */
export const showsFinding = (address: Address): boolean =>
  ["without", "diff", ...EDITING_TABS].includes(address.tab) || showsPicture(address);

function fromLocation(): Address & Pick<Looking, "invitation"> {
  const hash = readLocation();
  const invitation = invitationIn(hash);
  return invitation ? { ...START, invitation } : parseAddress(hash);
}

export const useLooking = create<Looking>(() => ({ ...fromLocation(), hovered: undefined, wanted: undefined }));

const detailsThat = ({ details }: Address, test: (lasts: Lifetime) => boolean): Address["details"] =>
  Object.fromEntries(Object.entries(details).filter(([name]) => test(lifetimeOf(name))));

// The tab remembers how each view and lab was left, so that work on it is still there on the way back.
const memoryOf = (view: ViewName | undefined, section?: string): string =>
  `details of ${view ?? "chat"} ${view === "labs" ? section : ""}`;
const recallDetails = (view: ViewName, section?: string): Address["details"] =>
  Object.fromEntries(new URLSearchParams(recall("sessionStorage", memoryOf(view, section))));
const keepDetails = (details: Address["details"], view: ViewName | undefined, section?: string): void =>
  keep("sessionStorage", memoryOf(view, section), String(new URLSearchParams(details)));
const lastSections = new Map<ViewName | undefined, string | undefined>();
let lastOnStage: Address = START;

function arriveAt(address: Address): void {
  const left = useLooking.getState();
  // What a lesson does in a lab must not replace what the user made there.
  if (!useFeed.getState().lesson) {
    const own = left.view === "labs" ? left.details : detailsThat(left, (lasts) => lasts === "view");
    keepDetails(own, left.view, left.section);
  }
  lastSections.set(left.view, left.section);
  if (isOnStage(left.view)) lastOnStage = left;
  useLooking.setState({ ...address, hovered: undefined });
}

/** Follows Back, Forward and links. */
export function useAddress(): void {
  const hash = useLocationHash();
  useEffect(() => void (hasMoved() && arriveAt(fromLocation())), [hash]);
}

/** Shows exactly this address. Back returns from it if the view changes. */
export function openAddress(address: Address): void {
  const now = useLooking.getState();
  writeLocation(now, true);
  const stays = address.view === (now.view ?? "chat") && address.section === now.section;
  arriveAt(address);
  writeLocation(address, stays);
}

/** The views that stand beside the panel. */
const STAGE_VIEWS: readonly ViewName[] = ["chat", "book", "compare", "branches"];
export const isOnStage = (view: ViewName | undefined): boolean => STAGE_VIEWS.includes(view ?? "chat");

/** Goes to a view or a lab, with its details as they were left. The panel stays as it was on the stage. */
export function goTo(view: ViewName, section?: string): void {
  const now = useLooking.getState();
  const isHere = view === (now.view ?? "chat") && (view !== "labs" || section === now.section);
  const own = isHere ? now.details : recallDetails(view, section);
  if (!isOnStage(view)) return openAddress({ ...START, view, section, details: own });

  const from = isOnStage(now.view) ? now : lastOnStage;
  // Side by side and Branches show answers that the other views do not, so a pin does not follow to or from them.
  const apart = view !== from.view && [view, from.view].some((name) => name === "compare" || name === "branches");
  const keepsPanel = (view === "book") === (from.view === "book") && !apart;
  const { tab, pinned, whatIf, picture } = keepsPanel ? from : { ...START, pinned: apart ? undefined : from.pinned };
  const details = { ...(keepsPanel && detailsThat(from, (lasts) => lasts !== "view")), ...own };
  openAddress({
    view,
    section,
    tab: view === "book" && (!keepsPanel || tab === "guesses") ? "notes" : tab,
    pinned,
    whatIf,
    picture,
    details,
  });
}

/** Goes to a view as it was left. */
export function returnTo(view: ViewName): void {
  const now = useLooking.getState();
  const section = view === now.view ? now.section : lastSections.get(view);
  goTo(view, view === "chat" ? undefined : (section ?? (view === "labs" ? "tokens" : undefined)));
}

type PanelChange = Partial<Omit<Looking, "view" | "section" | "details">>;

function changed<State extends Address>(before: State, change: PanelChange): State {
  const { tab, pinned } = { ...before, ...change };
  const otherTab = tab !== before.tab;
  const otherAnswer = pinned && before.pinned && pinned.answer !== before.pinned.answer;
  const otherToken = otherAnswer || pinned?.position !== before.pinned?.position;
  const ended = {
    view: false,
    tab: otherTab,
    answer: otherTab || otherAnswer,
    token: otherTab || otherToken,
    pin: otherToken,
  };
  // A funnel opens on the dials that wrote its token.
  const opens = (otherTab && tab === "funnel" && before.tab !== "sample") || otherAnswer;
  const details = otherTab || otherToken ? detailsThat(before, (lasts) => !ended[lasts]) : before.details;
  return { ...before, ...(opens && { whatIf: false }), ...change, details };
}

/** Changes the panel's tab or token. Back does not undo it. */
export function look(change: PanelChange): void {
  const now = useLooking.getState();
  if (!isOnStage(now.view) && now.view !== "saved") return void (lastOnStage = changed(lastOnStage, change));
  useLooking.setState(changed(now, change));
  if (Object.keys(change).join() !== "hovered") writeLocationSoon(useLooking.getState());
}

/** Changes the details of the view that is open, or those that `view` will open with. */
export function changeDetails(change: (details: Address["details"]) => Address["details"], view?: ViewName): void {
  const now = useLooking.getState();
  if (view && view !== (now.view ?? "chat")) return keepDetails(change(recallDetails(view)), view);
  useLooking.setState({ details: change(now.details) });
  writeLocationSoon(useLooking.getState());
}

// A new answer or another conversation takes the panel back, and so does a change of path that hides its token.
useFeed.subscribe((feed, before) => {
  // After a reload, the site brings its conversation back only with the model.
  if (before.lastNumber === 0 || (IS_SITE && !modelOf(before))) return;
  const now = useLooking.getState();
  const onStage = isOnStage(now.view) ? now : lastOnStage;
  const { tab, pinned } = onStage;
  // Away from the stage, a replay has a pinned token of its own.
  const turn = (change: PanelChange): unknown =>
    onStage === now ? look(change) : (lastOnStage = changed(onStage, change));
  if (feed.since !== before.since) changeDetails(() => ({}), "branches");
  // Edits never reach another conversation, and another model has other parts.
  if (feed.since !== before.since || (modelOf(before) && modelOf(before)?.name !== modelOf(feed)?.name))
    for (const view of STAGE_VIEWS)
      changeDetails((details) => withValue(details, "trying", DETAILS.trying, null), view);
  const inPanel = ["score", "edits"].includes(feed.answers.get(feed.newest ?? -1)?.aside?.kind ?? "");
  const asked = feed.newest !== before.newest && !inPanel;
  if (asked || feed.since !== before.since) {
    turn({
      tab: tab === "notes" ? tab : "guesses",
      pinned: undefined,
      hovered: undefined,
      wanted: undefined,
      whatIf: false,
      picture: feed.since === before.since && showsPicture(onStage),
    });
  } else if (
    feed.shown !== before.shown &&
    !pathTo(feed.answers, shownOf(feed)).some(({ id }) => id === pinned?.answer)
  ) {
    turn({ pinned: undefined, hovered: undefined });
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

// The address is all that a view shows, as one value: "#view=book&tab=funnel&answer=3&token=14". A reload, a link and
// a lesson's step hold this same value. It stands after the "#", so that no host sees it.
import * as v from "valibot";

import type { Place } from "../api/client";
import type { Dials } from "../api/types";

const VIEW_NAMES = [
  "chat",
  "book",
  "compare",
  "branches",
  "cases",
  "labs",
  "roleplay",
  "saved",
  "models",
  "room",
  "report",
  "class",
] as const;
const TAB_NAMES = [
  "guesses",
  "funnel",
  "explore",
  "sample",
  "without",
  "parts",
  "patch",
  "steer",
  "diff",
  "inside",
  "attention",
  "experts",
  "embeddings",
  "weights",
  "whole",
  "notes",
] as const;

export type ViewName = (typeof VIEW_NAMES)[number];
export type Tab = (typeof TAB_NAMES)[number];

/** The tabs that open a part of the picture of the model. */
export const INSIDE_TABS: readonly Tab[] = ["inside", "attention", "embeddings", "weights"];

/** The tabs that change the model and run it again. */
export const EDITING_TABS: readonly Tab[] = ["parts", "patch", "steer", "experts"];

export interface NamedDials {
  title: string;
  dials: Dials;
}

export interface Address {
  /** Unset, the wall chooses. */
  view: ViewName | undefined;
  /** A lab, or a part of the view under a name that the view gives it. */
  section: string | undefined;
  /** What the panel shows. */
  tab: Tab;
  pinned: Place | undefined;
  /** Whether the panel uses the dials as they are now, or other dials, instead of the answer's own. */
  whatIf: boolean | NamedDials;
  /** The picture of the model stays, whatever the panel shows. */
  picture: boolean;
  /** Every other choice in the view or the lab, as text. details.ts reads them. */
  details: Readonly<Record<string, string>>;
}

export const START: Address = {
  view: undefined,
  section: undefined,
  tab: "guesses",
  pinned: undefined,
  whatIf: false,
  picture: false,
  details: {},
};

/** The server checks each dial's name and range. */
export const DIALS = v.record(v.string(), v.unknown()) as v.GenericSchema<Dials>;

const WHAT_IF = v.fallback(
  v.pipe(v.string(), v.parseJson(), v.union([v.boolean(), v.object({ title: v.string(), dials: DIALS })])),
  false,
);

/** Whatever is unknown, as in a link that was cut or edited, gives way to the usual. */
export function parseAddress(hash: string): Address {
  const { lab, ...ofLab } = Object.fromEntries(new URLSearchParams(hash.replace(/^#/, "")));
  if (lab !== undefined) return { ...START, view: "labs", section: lab, details: withHeadsFrom0(lab, ofLab) };
  const { view, section, tab, answer = "", token = "", what_if, picture, ...details } = ofLab;
  const isPinned = /^\d+$/.test(answer) && /^[1-9]\d*$/.test(token);
  return {
    view: VIEW_NAMES.find((name) => name === view),
    section,
    tab: TAB_NAMES.find((name) => name === tab) ?? "guesses",
    pinned: isPinned ? { answer: Number(answer), position: Number(token) - 1 } : undefined,
    whatIf: v.parse(WHAT_IF, what_if),
    picture: picture === "true",
    details,
  };
}

/** Lesson files of version 2 name a `layer` and a `head` from 1, with 0 for all of them. */
function withHeadsFrom0(lab: string, fields: Record<string, string>): Address["details"] {
  const { layer, head, ...others } = fields;
  if (lab !== "inside" || !(layer ?? head)) return fields;
  return { part: "attention", ...others, heads: [layer, head].map((number) => Number(number ?? 0) - 1).join() };
}

export function fieldsOf({ view, section, tab, pinned, whatIf, picture, details }: Address): Record<string, string> {
  if (view === "labs") return { lab: section ?? "tokens", ...details };
  return {
    ...(view && { view }),
    ...(section && { section }),
    ...(tab !== "guesses" && { tab }),
    ...(pinned && { answer: String(pinned.answer), token: String(pinned.position + 1) }),
    ...(whatIf && { what_if: JSON.stringify(whatIf) }),
    ...(picture && { picture: "true" }),
    ...details,
  };
}

/** The text that follows the "#". */
export const formatAddress = (address: Address): string => String(new URLSearchParams(fieldsOf(address)));

// Browsers and chat programs cut long links.
const LONGEST_IN_A_LINK = 8000;

export const fitsInALink = ([, value]: [string, string]): boolean => value.length <= LONGEST_IN_A_LINK;

/** The same address with other numbers for its answers. A link or a lesson cannot know the ids that they will get. */
export function renumbered(address: Address, number: (answer: number) => number): Address {
  const { view, section, pinned, details } = address;
  if (view === "labs" || view === "saved") return address;
  return {
    ...address,
    section: view === "book" && section ? String(number(Number(section))) : section,
    pinned: pinned && { ...pinned, answer: number(pinned.answer) },
    details: {
      ...details,
      ...(details.ticked && { ticked: details.ticked.split(",").map(Number).map(number).join() }),
    },
  };
}

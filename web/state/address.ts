// The page's address: "#view=book&tab=funnel&answer=3&token=14". It stands after the "#", so that any host can serve
// it from any folder. A lab's address starts with "lab=", and the rest of it is that lab's own.
import type { Place } from "../api/client";

const VIEW_NAMES = ["chat", "book", "compare", "branches", "labs", "roleplay", "saved", "models", "room"] as const;
const TAB_NAMES = [
  "guesses",
  "funnel",
  "explore",
  "sample",
  "without",
  "diff",
  "inside",
  "attention",
  "embeddings",
  "weights",
  "whole",
  "notes",
] as const;

export type ViewName = (typeof VIEW_NAMES)[number];
export type Tab = (typeof TAB_NAMES)[number];

/** These are the parts of the picture of the model. */
export const INSIDE_TABS: readonly Tab[] = ["inside", "attention", "embeddings", "weights"];

export interface Address {
  /** Unset, the wall chooses. */
  view: ViewName | undefined;
  /** A part of the view, under a name that the view gives it. */
  section: string | undefined;
  /** What the panel shows. */
  tab: Tab;
  pinned: Place | undefined;
}

/** Whatever is unknown, as in a link that was cut or edited, gives way to the usual. */
export function parseAddress(hash: string): Address {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  if (fields.has("lab")) return { view: "labs", section: undefined, tab: "guesses", pinned: undefined };
  const whole = (name: string): number => Number(/^\d+$/.exec(fields.get(name) ?? "")?.[0]);
  const [answer, token] = [whole("answer"), whole("token")];
  return {
    view: VIEW_NAMES.find((name) => name === fields.get("view")),
    section: fields.get("section") ?? undefined,
    tab: TAB_NAMES.find((name) => name === fields.get("tab")) ?? "guesses",
    pinned: answer >= 0 && token >= 1 ? { answer, position: token - 1 } : undefined,
  };
}

export function formatAddress({ view, section, tab, pinned }: Address): string {
  const fields = new URLSearchParams({
    ...(view && { view }),
    ...(section && { section }),
    ...(tab !== "guesses" && { tab }),
    ...(pinned && { answer: String(pinned.answer), token: String(pinned.position + 1) }),
  });
  return fields.size > 0 ? `#${fields}` : "";
}

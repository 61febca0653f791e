import { useEffect, useEffectEvent } from "react";

import type { Drawn } from "../state/feed";
import type { Focus } from "../state/useFocus";
import { cancelHover } from "./hover";

/** The arrow keys walk through an answer from anywhere but a field, and Escape lets go of the token. */
export function useTokenKeys(feed: { answers: ReadonlyMap<number, Drawn> }, focus: Focus<Drawn>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    // A key that something nearer has used, as a search box uses Escape, is not ours.
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return focus.look({ pinned: undefined, hovered: undefined, tab: "guesses" });
    const element = event.target instanceof HTMLElement ? event.target : undefined;
    const field = element?.closest("input, select, textarea");
    if (field && !(field instanceof HTMLTextAreaElement && field.closest(".ask") && field.value === "")) return;

    const focused = feed.answers.get(Number(element?.dataset.answer));
    const answer = focused ?? focus.target?.of;
    if (!answer?.tokens.length) return;
    const last = answer.tokens.length - 1;
    const here = focus.target?.answer === answer.id ? focus.target.position : -1;
    const moves: Record<string, number> = {
      ArrowLeft: here - 1,
      ArrowRight: here + 1,
      ...(focused && { Home: 0, End: last }),
    };
    const position = moves[event.key];
    if (position === undefined) return;
    event.preventDefault();
    cancelHover();
    focus.look({ pinned: { answer: answer.id, position: Math.max(0, Math.min(last, position)) }, hovered: undefined });
    // Enter, Home and End go to whatever has the keyboard's focus.
    document.querySelector<HTMLElement>(`.answer-text[data-answer="${answer.id}"]`)?.focus({ preventScroll: true });
  });

  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

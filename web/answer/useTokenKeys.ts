import { useEffect, useEffectEvent } from "react";

import type { Drawn } from "../state/feed";
import type { Focus } from "../state/useFocus";

/** The arrow keys walk through an answer from anywhere but a field, and Escape goes back to the latest token. */
export function useTokenKeys(feed: { answers: ReadonlyMap<number, Drawn> }, focus: Focus<Drawn>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const element = event.target instanceof HTMLElement ? event.target : undefined;
    if (event.key === "Escape") focus.look({ pinned: undefined, hovered: undefined, tab: "guesses" });
    const field = element?.closest("input, select, textarea");
    const typing = field && !(field instanceof HTMLTextAreaElement && field.value === "");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;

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
    focus.look({ pinned: { answer: answer.id, position: Math.max(0, Math.min(last, position)) }, hovered: undefined });
  });

  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

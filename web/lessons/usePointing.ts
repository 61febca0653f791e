import { useEffect } from "react";

import { isWhole } from "../state/feed";
import { look } from "../state/looking";
import type { Playing } from "./player";
import { type Subject, tokenToPointAt } from "./steps";

/** Turns the panel to what the step talks about, once its answer is complete. */
export function usePointing({ lesson, at, busy }: Playing, { answer, other }: Subject): void {
  const step = lesson.steps[at];
  const ready = !busy && answer?.ending && isWhole(answer) && (!other || isWhole(other));
  const id = ready ? answer.id : undefined;
  const position = ready && step ? tokenToPointAt(step, answer, other) : undefined;
  const show = step?.show ?? "guesses";
  useEffect(() => {
    if (id === undefined) return;
    const pinned = position === undefined ? undefined : { answer: id, position };
    look({
      tab: show === "book" ? "notes" : show === "why" ? "without" : show,
      pinned,
      hovered: undefined,
      whatIf: false,
      picture: false,
    });
  }, [at, id, position, show]);
}

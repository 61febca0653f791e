// After a reload, or in a tab that was opened on a link, the address says what to show until the step changes.
import { useEffect } from "react";

import { formatAddress, parseAddress, renumbered } from "../state/address";
import { isWhole } from "../state/feed";
import { isOnStage, openAddress, useLooking } from "../state/looking";
import { useFeed, useShown } from "../state/server";
import { useLesson } from "./player";
import { addressOf, answerOf, subjectOf, tokenToPointAt } from "./steps";

let restoredStep: number | null | undefined = useLooking.getState().view ? null : undefined;

/** Turns the panel to what the step talks about, once its answers are complete. */
export function usePointing(): void {
  const playing = useLesson((lesson) => lesson.playing);
  const answers = useFeed((feed) => feed.answers);
  const shown = useShown();
  const step = playing?.lesson.steps[playing.at];
  const { answer, other } = playing ? subjectOf(playing, answers, shown) : {};
  const whole = [answer, other].every((one) => !one || (one.ending && isWhole(one)));

  let wanted: string | undefined;
  if (playing && step && !playing.busy && whole) {
    const address = renumbered(
      addressOf(step),
      (number) => (answerOf(playing, number - 1, answers) ?? answer)?.id ?? 0,
    );
    const isExact = step.open && !step.show && step.token === undefined && !step.point;
    const position = answer && !isExact ? tokenToPointAt(step, answer, other) : undefined;
    wanted = formatAddress(
      answer && position !== undefined ? { ...address, pinned: { answer: answer.id, position } } : address,
    );
  }

  const [at, busy] = [playing?.at, playing?.busy];
  useEffect(() => {
    if (at === undefined) return;
    if (restoredStep === null) restoredStep = at;
    if (busy || restoredStep !== at) restoredStep = undefined;
    if (wanted === undefined || restoredStep !== undefined) return;
    const address = parseAddress(wanted);
    // The presenter may have gone elsewhere while the step ran.
    if (isOnStage(address.view) && address.view === (useLooking.getState().view ?? "chat")) openAddress(address);
  }, [at, busy, answer?.id, wanted]);
}

import { useMemo } from "react";

import type { Dials } from "../api/types";
import { canRunAgain } from "../state/feed";
import { useLooking } from "../state/looking";
import { modelOf, useDialTable, useFeed } from "../state/server";
import { useSetup } from "../state/setup";
import { writerOf } from "../state/tree";

export interface DialsInHand {
  dials: Dials;
  /** They are those that wrote the pinned token, which may not be the next answer's. */
  asWritten: boolean;
}

/** The dials that the controls show. While a token's funnel is open they start from those that wrote it. */
export function useDialsInHand(): DialsInHand {
  const { defaults } = useDialTable();
  const next = useSetup((setup) => setup.dials);
  const place = useLooking(({ tab, whatIf, pinned }) =>
    (tab === "funnel" || tab === "sample") && !whatIf ? pinned : undefined,
  );
  const written = useFeed((feed) => {
    const answer = place && feed.answers.get(place.answer);
    const model = modelOf(feed);
    if (!answer || !model || !canRunAgain(answer, model)) return undefined;
    return writerOf(feed.answers, answer, place.position).dials;
  });
  return useMemo(
    () => ({ dials: written ? { ...defaults, ...written } : next, asWritten: written !== undefined }),
    [defaults, next, written],
  );
}

/** The dials that a funnel is run with, or null for those that wrote its token. */
export function useWhatIfDials(): Dials | null {
  const now = useSetup((setup) => setup.dials);
  const whatIf = useLooking((looking) => looking.whatIf);
  return typeof whatIf === "object" ? whatIf.dials : whatIf ? now : null;
}

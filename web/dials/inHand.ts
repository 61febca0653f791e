import { useMemo } from "react";

import type { Dials } from "../api/types";
import { canRunAgain } from "../state/feed";
import { useLooking } from "../state/looking";
import { modelOf, useFeed } from "../state/server";
import { useSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { writerOf } from "../state/tree";

export interface DialsInHand {
  dials: Dials;
  /** The dials are those that wrote the pinned token, which may not be the next answer's. */
  asWritten: boolean;
}

/** The dials that the controls show. While a token's funnel is open they start from those that wrote it. */
export function useDialsInHand(): DialsInHand {
  const { defaults } = dialTable();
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
  const other = useLooking(({ tab, whatIf }) =>
    (tab === "funnel" || tab === "sample") && typeof whatIf === "object" ? whatIf.dials : undefined,
  );
  const held = other ?? written;
  return useMemo(
    () => ({ dials: held ? { ...defaults, ...held } : next, asWritten: written !== undefined }),
    [defaults, next, held, written],
  );
}

/** The dials that a funnel is run with, or null for those that wrote its token. */
export function useWhatIfDials(): Dials | null {
  const now = useSetup((setup) => setup.dials);
  const whatIf = useLooking((looking) => looking.whatIf);
  return typeof whatIf === "object" ? { ...dialTable().defaults, ...whatIf.dials } : whatIf ? now : null;
}

import type { ReactNode } from "react";

import { isEmpty, sameEdits, useEditsInHand } from "../state/edits";
import { canRunAgain } from "../state/feed";
import { useModel } from "../state/server";
import type { Target } from "../state/useFocus";
import { UnderEdits } from "./UnderEdits";

/** What the edits in hand do to the target, unless it was written with them. */
export function TriedEdits({ target }: { target: Target }): ReactNode {
  const { edits, isTrial } = useEditsInHand();
  const own = canRunAgain(target.of, useModel());
  // A slider that is dragged through 0 must not make the guesses jump away.
  const shows = isTrial || (!isEmpty(edits) && (!target.of.model.edits || !sameEdits(edits, target.of.model.edits)));
  return own && shows && <UnderEdits target={target} edits={edits} />;
}

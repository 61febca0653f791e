import { useEffect, useEffectEvent } from "react";

import { type Drawn, isWhole } from "./feed";

/** Fetches a stored answer's tokens once it is on the screen. */
export function useWhole(answer: Drawn | undefined, fill: (id: number) => void): void {
  const lacking = answer && !isWhole(answer) ? answer.id : undefined;
  const fetchIt = useEffectEvent(fill);
  // An answer that is being written can outrun the reply, and is then asked for again.
  const held = answer?.tokens.length;
  useEffect(() => {
    if (lacking !== undefined) fetchIt(lacking);
  }, [lacking, held]);
}

import { useState } from "react";

import { type AnswerKey, type Draws, labApi, type Passage } from "../../api/labs";
import type { Dials } from "../../api/types";

/** "Sample 200 times" under each setting. Counts show only while their text, dials and key still stand. */
export function useDraws(
  passage: Passage,
  settings: Dials[],
  key: AnswerKey,
): { draws: (Draws | undefined)[]; draw: () => Promise<void> } {
  const [drawn, setDrawn] = useState<Record<string, Draws>>({});
  const nameOf = (dials: Dials): string => JSON.stringify([passage, dials, key]);
  return {
    draws: settings.map((dials) => drawn[nameOf(dials)]),
    async draw() {
      setDrawn({});
      for (const dials of settings) {
        const draws = await labApi.draw(passage, dials, key);
        setDrawn((before) => ({ ...before, [nameOf(dials)]: draws }));
      }
    },
  };
}

import { useState } from "react";

import { type AnswerKey, type Draws, labApi, type Passage } from "../../api/labs";
import type { Dials } from "../../api/types";
import type { Attempts } from "../../state/useAttempt";

/** "Sample 200 times" under each setting. Counts show only while their text, dials and key still stand. */
export function useDraws(
  passage: Passage,
  settings: Dials[],
  key: AnswerKey,
  attempt: Attempts["attempt"],
): { draws: (Draws | undefined)[]; drawing: boolean; draw: () => void } {
  const [drawn, setDrawn] = useState<Record<string, Draws>>({});
  const [drawing, setDrawing] = useState(false);
  const nameOf = (dials: Dials): string => JSON.stringify([passage, dials, key]);
  async function drawAll(): Promise<void> {
    setDrawn({});
    for (const dials of settings) {
      const draws = await labApi.draw(passage, dials, key);
      setDrawn((before) => ({ ...before, [nameOf(dials)]: draws }));
    }
  }
  return {
    draws: settings.map((dials) => drawn[nameOf(dials)]),
    drawing,
    draw() {
      setDrawing(true);
      void attempt(drawAll()).then(() => setDrawing(false));
    },
  };
}

import { useEffect, useState } from "react";

import { messageOf } from "../api/messageOf";
import { type PaintedBook, type Selected, whyApi } from "../api/why";

const MOST_SENTENCES_REFINED = 2;

interface Progress {
  book?: PaintedBook;
  error?: string;
}

/**
 * The server works only while it is asked, so stopping, or leaving the tab, ends its work. If it `refines`, the
 * sentences that the verdict names are then measured word by word.
 */
export function useWhy(selected: Selected, open: string[], running: boolean, refines: boolean): Progress {
  const { answer, position, tokens } = selected;
  const [progress, setProgress] = useState<Progress>({});
  useEffect(() => {
    if (!running) return;
    let over = false;
    const work = async (named: string[]): Promise<void> => {
      const book = await whyApi.work({ answer, position, tokens }, [...open, ...named]);
      if (over) return;
      const next = (refines && book.verdict?.pieces.slice(0, MOST_SENTENCES_REFINED)) || [];
      const done = book.done && next.length === named.length;
      setProgress({ book: { ...book, done } });
      if (!done) return work(next);
    };
    work([]).catch((failure: unknown) => {
      if (!over) setProgress((before) => ({ ...before, error: messageOf(failure) }));
    });
    return () => void (over = true);
  }, [answer, position, tokens, open, running, refines]);
  return progress;
}

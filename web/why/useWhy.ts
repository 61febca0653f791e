import { useEffect, useState } from "react";

import { messageOf } from "../api/client";
import { type PaintedBook, type Selected, whyApi } from "../api/why";

interface Progress {
  book?: PaintedBook;
  error?: string;
}

/** The server works only while it is asked, so stopping, or leaving the tab, ends its work. */
export function useWhy({ answer, position, tokens }: Selected, open: string[], running: boolean): Progress {
  const [progress, setProgress] = useState<Progress>({});
  useEffect(() => {
    if (!running) return;
    let over = false;
    const work = async (): Promise<void> => {
      const book = await whyApi.work({ answer, position, tokens }, open);
      if (over) return;
      setProgress({ book });
      if (!book.done) return work();
    };
    work().catch((failure: unknown) => {
      if (!over) setProgress((before) => ({ ...before, error: messageOf(failure) }));
    });
    return () => void (over = true);
  }, [answer, position, tokens, open, running]);
  return progress;
}

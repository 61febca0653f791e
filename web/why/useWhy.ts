import { useCallback, useEffect, useState } from "react";
import { shallow } from "zustand/shallow";

import { messageOf } from "../api/messageOf";
import { type PaintedBook, type Selected, whyApi } from "../api/why";
import { useFeed } from "../state/server";

const MOST_SENTENCES_REFINED = 2;

interface Progress {
  book?: PaintedBook;
  error?: string;
}

/**
 * The server works for as long as the request is open, so stopping, or leaving the tab, ends its job. With `refines`,
 * the sentences that the verdict names are then measured word by word.
 */
export function useWhy(selected: Selected, open: string[], running: boolean, refines: boolean): Progress {
  const { answer, position, tokens, rather_than = null, rather_than_id = null } = selected;
  const [progress, setProgress] = useState<Progress>({});
  const namedIn = useCallback(
    (book?: PaintedBook) => ((refines && book?.verdict?.pieces.slice(0, MOST_SENTENCES_REFINED)) || []).join(" "),
    [refines],
  );
  const named = namedIn(progress.book);
  useEffect(() => {
    if (!running) return;
    const wanted = { answer, position, tokens, rather_than, rather_than_id };
    const request = new AbortController();
    const show = (book: PaintedBook, isReply: boolean): void =>
      setProgress({ book: { ...book, done: isReply && namedIn(book) === named } });
    const unfollow = useFeed.subscribe(({ why }, before) => {
      const about = why !== before.why && why?.selected;
      if (about && shallow(about, wanted)) show(why.book, false);
    });
    const end = (): void => (unfollow(), request.abort());
    whyApi
      .work(wanted, [...open, ...named.split(" ").filter(Boolean)], request.signal)
      .then((book) => request.signal.aborted || show(book, true))
      .catch((failure: unknown) => {
        if (!request.signal.aborted) setProgress((before) => ({ ...before, error: messageOf(failure) }));
      })
      .finally(unfollow);
    return end;
  }, [answer, position, tokens, rather_than, rather_than_id, open, running, named, namedIn]);
  return progress;
}

import { useEffect, useRef, useState } from "react";

import { messageOf } from "../api/client";

export interface LatestReply<Query, Reply> {
  reply?: Reply;
  /** The query that `reply` answers, which may no longer be the latest. */
  answered?: Query;
  error?: string;
  waiting: boolean;
}

/**
 * Keeps a reply up to date with a query. One request is under way at a time, and those overtaken meanwhile
 * are never sent, so a dragged slider builds no queue.
 */
export function useLatestReply<Query, Reply>(
  query: Query,
  send: (query: Query) => Promise<Reply>,
): LatestReply<Query, Reply> {
  const key = JSON.stringify(query);
  const [last, setLast] = useState<{ key?: string; reply?: Reply; answered?: Query; error?: string }>({});
  const sentAfter = useRef<object>(undefined);

  useEffect(() => {
    if (last.key === key || sentAfter.current === last) return;
    sentAfter.current = last;
    send(query).then(
      (reply) => setLast({ key, reply, answered: query }),
      (failure: unknown) => setLast({ key, error: messageOf(failure) }),
    );
  });

  return { ...last, waiting: last.key !== key };
}

import { hashKey, keepPreviousData, notifyManager, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { cache, type Read } from "../api/transport";
import { modelOf, useFeed } from "./server";

// A reply is drawn in the frame in which it came, and not after a timer.
notifyManager.setScheduler(queueMicrotask);

export interface LatestReply<Query, Reply> {
  reply: Reply | undefined;
  /** The query that `reply` answers, which may no longer be the latest. */
  answered: Query | undefined;
  error: string | undefined;
  waiting: boolean;
}

/** The request of a view that has nothing to ask yet. */
export const NOTHING: Read<never> = { queryKey: ["nothing"], queryFn: () => null as never };

/**
 * Keeps a reply up to date with a query. One request is under way at a time, and those overtaken meanwhile are never
 * sent, so a dragged slider builds no queue. Another conversation or model is asked afresh.
 */
export function useReply<Query, Reply>(query: Query, toRead: (query: Query) => Read<Reply>): LatestReply<Query, Reply> {
  const scope = useFeed((feed) => `${feed.since} ${modelOf(feed)?.identity}`);
  const wanted = toRead(query);
  const next = { query, read: { ...wanted, queryKey: [...wanted.queryKey, scope, query] } };
  const [{ sent, before }, setSent] = useState<{ sent: typeof next; before?: Query }>({ sent: next });
  const { data, error, isFetching, isPlaceholderData } = useQuery(
    { ...sent.read, placeholderData: keepPreviousData, structuralSharing: false },
    cache,
  );
  const answered = data === undefined ? undefined : isPlaceholderData ? before : sent.query;
  const overtaken = hashKey(sent.read.queryKey) !== hashKey(next.read.queryKey);
  if (overtaken && !isFetching) setSent({ sent: next, before: answered ?? before ?? sent.query });
  return { reply: data ?? undefined, answered, error: error?.message, waiting: overtaken || isFetching };
}

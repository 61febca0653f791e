import { useState } from "react";

import type { Read } from "../api/transport";
import { useFeed } from "./server";
import { useReply } from "./useReply";

/**
 * A long measurement, as far as it has come. It stops when its component goes, so give that a key: `tag`, which also
 * marks the events that are about it.
 */
export function useStudy<Study>(tag: string, toRead: (tag: string) => Read<Study>): { study?: Study; error?: string } {
  const { reply, error } = useReply(tag, toRead);
  const told = useFeed(({ study }) => (study?.tag === tag ? (study.study as Study) : undefined));
  // Another tab's study may take this one's place in the feed.
  const [last, setLast] = useState(told);
  if (told && told !== last) setLast(told);
  const study = reply ?? last;
  return { ...(study && { study }), ...(error !== undefined && { error }) };
}

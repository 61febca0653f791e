import { useState } from "react";

import { type Attempts, useAttempt } from "./useAttempt";
import { useLatestReply } from "./useLatestReply";

export interface List<Reply> {
  reply: Reply | undefined;
  error: string | undefined;
  /** The list is fetched again afterwards. */
  attempt: Attempts["attempt"];
}

/** Something that the server lists and the user changes. */
export function useList<Query, Reply>(query: Query, send: (query: Query) => Promise<Reply>): List<Reply> {
  const [version, setVersion] = useState(0);
  const list = useLatestReply({ query, version }, (latest) => send(latest.query));
  const { attempt, error } = useAttempt();
  return {
    reply: list.reply,
    error: error ?? list.error,
    attempt: (work) => attempt(work).finally(() => setVersion((last) => last + 1)),
  };
}

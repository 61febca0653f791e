import { createContext, type ReactNode, useContext, useState } from "react";

import { bookApi, type Count } from "../api/book";
import { useWall } from "./context";
import { questionFor } from "./useChoices";
import { useLatestReply } from "./useLatestReply";

/** What asking would send, as it is being typed. */
export interface NextBook {
  draft: string;
  setDraft: (text: string) => void;
  count: Count | undefined;
  /** Whether the count is of the chat that is on the wall, and not yet of the one before. */
  current: boolean;
  error: string | undefined;
  /** The context is larger than the model's, so the count is a plan for another model. */
  planning: boolean;
  /** The count is of the request that a client sent, since that client makes the next book too. */
  fromClient: boolean;
  setWithTokens: (wanted: boolean) => void;
}

const Context = createContext<NextBook | undefined>(undefined);

export function NextBookProvider({ children }: { children: ReactNode }): ReactNode {
  const { feed, model, choices, focus } = useWall();
  const [draft, setDraft] = useState("");
  const [withTokens, setWithTokens] = useState(false);
  const query = {
    ...questionFor(draft, focus.last?.id ?? null, choices, model),
    dials: { max_tokens: choices.dials.max_tokens ?? null },
    with_tokens: withTokens,
  };
  // The server holds the chat and the notes, so a change in either also calls for a new count.
  const changes = [feed.since, feed.notesChanged, model.source, focus.last?.ending && focus.last.length];
  const sent = focus.last?.origin?.from === "client" && !draft ? focus.last.id : undefined;
  const { reply, answered, error } = useLatestReply({ query, changes, sent }, (latest) =>
    latest.sent === undefined ? bookApi.count(latest.query) : bookApi.sent(latest.sent, latest.query.with_tokens),
  );
  const current = answered?.query.parent === query.parent && answered.changes[0] === feed.since;
  const fromClient = answered?.sent !== undefined;
  const planning = !fromClient && (choices.book.context ?? 0) > model.context;
  return (
    <Context value={{ draft, setDraft, count: reply, current, error, planning, fromClient, setWithTokens }}>
      {children}
    </Context>
  );
}

export function useNextBook(): NextBook {
  const book = useContext(Context);
  if (!book) throw new Error("This part must be inside the wall.");
  return book;
}

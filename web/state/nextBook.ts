// What asking would send, counted as it is being typed.
import { useEffect } from "react";
import { create } from "zustand";

import { bookApi, type Count } from "../api/book";
import { useFeed, useModel, useShown } from "./server";
import { questionFor, useSetup } from "./setup";
import { useLatestReply } from "./useLatestReply";

export interface NextBook {
  draft: string;
  /** Whether the count is to list every token. */
  withTokens: boolean;
  count: Count | undefined;
  /** The shown answer and the conversation that the count is of, which may no longer be those on the wall. */
  counted: { shown: number | undefined; since: number } | undefined;
  error: string | undefined;
  /** The context is larger than the model's, so the count is a plan for another model. */
  planning: boolean;
  /** The count is of the request that a client sent, since that client makes the next book too. */
  fromClient: boolean;
}

export const useNextBook = create<NextBook>(() => ({
  draft: "",
  withTokens: false,
  count: undefined,
  counted: undefined,
  error: undefined,
  planning: false,
  fromClient: false,
}));

export const setDraft = (draft: string): void => useNextBook.setState({ draft });

/** Keeps the count up to date. */
export function useCountNextBook(): void {
  const model = useModel();
  const setup = useSetup((all) => all);
  const last = useShown();
  const since = useFeed((feed) => feed.since);
  const notesChanged = useFeed((feed) => feed.notesChanged);
  const draft = useNextBook((book) => book.draft);
  const withTokens = useNextBook((book) => book.withTokens);
  const query = {
    ...questionFor(draft, last?.id ?? null, setup, model),
    dials: { max_tokens: setup.dials.max_tokens ?? null },
    with_tokens: withTokens,
  };
  // The server holds the chat and the notes, so a change in either also calls for a new count.
  const changes = [notesChanged, model.source, last?.ending && last.length];
  const sent = last?.origin?.from === "client" && !draft ? last.id : undefined;
  const counted = { shown: last?.id, since };
  const { reply, answered, error } = useLatestReply({ query, counted, changes, sent }, (latest) =>
    latest.sent === undefined ? bookApi.count(latest.query) : bookApi.sent(latest.sent, latest.query.with_tokens),
  );
  const fromClient = answered?.sent !== undefined;
  const planning = !fromClient && (setup.book.context ?? 0) > model.context;
  useEffect(
    () => useNextBook.setState({ count: reply, counted: answered?.counted, error, planning, fromClient }),
    [reply, answered, error, planning, fromClient],
  );
}

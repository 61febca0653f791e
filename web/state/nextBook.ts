// What asking would send, counted as it is being typed.
import { useEffect } from "react";
import { create } from "zustand";

import { bookApi, type Count } from "../api/book";
import type { Answer } from "./feed";
import { useLooking } from "./looking";
import { shownOf, useFeed, useModel, useShown } from "./server";
import { useSetup } from "./setup";
import { keep, recall } from "../device/storage";
import { useReply } from "./useReply";

export interface NextBook {
  draft: string;
  count: Count | undefined;
  /** The shown answer and the conversation that the count is of, which may no longer be those on the wall. */
  counted: { shown: number | undefined; since: number } | undefined;
  error: string | undefined;
  /** The context is larger than the model's, so the count is a plan for another model. */
  planning: boolean;
  /** The count is of the request that a client sent, since that client makes the next book too. */
  fromClient: boolean;
}

const DRAFT = "unsent question";

export const useNextBook = create<NextBook>(() => ({
  draft: recall("sessionStorage", DRAFT),
  count: undefined,
  counted: undefined,
  error: undefined,
  planning: false,
  fromClient: false,
}));

/** The tab keeps it through a reload. It is private, so it stays out of the address. */
export function setDraft(draft: string): void {
  useNextBook.setState({ draft });
  keep("sessionStorage", DRAFT, draft);
}

/** Keeps the count up to date. */
export function useCountNextBook(): void {
  const model = useModel();
  const revision = useSetup((setup) => setup.revision);
  const context = useSetup((setup) => setup.book.context);
  const last = useShown();
  const since = useFeed((feed) => feed.since);
  const notesChanged = useFeed((feed) => feed.notesChanged);
  const draft = useNextBook((book) => book.draft);
  const withTokens = useLooking(({ view, details }) => view === "book" && details.book_as === "tokens");
  // While an answer is being written, the count is of a question that would follow it as it stands.
  const query = {
    question: draft,
    use_setup: true,
    with_tokens: withTokens,
    ...(last && !last.ending && model.chats && { parent: last.id }),
  };
  // The server holds the set-up, the chat and the notes, so a change in any of them calls for a new count.
  const changes = [revision, notesChanged, model.identity, last?.ending && last.length];
  const sent = last?.origin?.from === "client" && !draft ? last.id : undefined;
  const counted = { shown: last?.id, since };
  const { reply, answered, error } = useReply({ query, counted, changes, sent }, (latest) =>
    latest.sent === undefined ? bookApi.count(latest.query) : bookApi.sent(latest.sent, latest.query.with_tokens),
  );
  const fromClient = answered?.sent !== undefined;
  const planning = !fromClient && (context ?? 0) > model.context;
  useEffect(
    () => useNextBook.setState({ count: reply, counted: answered?.counted, error, planning, fromClient }),
    [reply, answered, error, planning, fromClient],
  );
}

/** The count is still that of the chat that was on the wall before. */
export function useIsCounting(): boolean {
  const shown = useFeed((feed) => shownOf(feed)?.id);
  const since = useFeed((feed) => feed.since);
  return useNextBook(({ counted, error }) => !error && (counted?.shown !== shown || counted?.since !== since));
}

/** How many messages the next book lacks. While `last` is being written, it is how many its own book lacks. */
export function useDroppedMessages(last: Answer | undefined): number {
  const { chats } = useModel();
  const counting = useIsCounting();
  const next = useNextBook(({ count, planning, fromClient }) =>
    planning || fromClient || count?.problem ? undefined : count?.dropped_messages,
  );
  return (chats && !counting && last?.ending ? next : undefined) ?? last?.dropped.messages ?? 0;
}

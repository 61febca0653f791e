import { useEffect, useState } from "react";

import type { AudienceAside, AudienceEvent, Offer, PackedToken, Vote } from "../api/room";
import type { Token } from "../api/types";
import type { Drawn } from "../state/feed";

export interface Watched extends Drawn {
  question: string;
  aside: AudienceAside | null;
  /** The summary of the edits that the model had, or nothing. */
  edits: string;
}

export interface AudienceFeed {
  answers: ReadonlyMap<number, Watched>;
  /** The answer that the presenter wants the room to look at. */
  newest?: number | undefined;
  /** What the lesson says, if one is being given. */
  words?: { text: string; markdown: boolean; compared: number[] } | undefined;
  offer?: Offer;
  blank: boolean;
  vote: Vote | null;
  link: "opening" | "up" | "down" | "revoked";
}

const RETRY_MS = 2000;
// A phone is told that an answer has ended, but not why.
const ENDED = { text: "", loop: null };

function unpack(packed: PackedToken): Token {
  const [id, text, p, p_after, adds, unfinished, part, picked_by, rank, rest, rest_after, rest_count, top] = packed;
  const guesses = top.map((guess) => ({ id: guess[0], text: guess[1], p: guess[2], p_after: guess[3] }));
  const unsent = { p_expected: null, surprise: null, torn: false };
  return {
    id,
    text,
    p,
    p_after,
    adds,
    unfinished,
    part,
    picked_by,
    rank: rank || null,
    rest,
    rest_after,
    rest_count,
    top: guesses,
    ...unsent,
  };
}

function apply(before: AudienceFeed, events: AudienceEvent[]): AudienceFeed {
  const answers = new Map(before.answers);
  const feed = { ...before, answers };
  for (const event of events) {
    const answer = "answer" in event ? answers.get(event.answer) : undefined;
    if (event.type === "cleared") {
      answers.clear();
      Object.assign(feed, { newest: undefined, words: undefined, offer: null, blank: false, vote: null });
    } else if (event.type === "offer") {
      feed.offer = event.offer;
    } else if (event.type === "blank") {
      feed.blank = event.blank;
    } else if (event.type === "words") {
      feed.words = event;
    } else if (event.type === "vote") {
      feed.vote = event.vote;
    } else if (event.type === "answer") {
      answers.set(event.answer, { ...event, id: event.answer, tokens: [], length: 0 });
      feed.newest = event.answer;
    } else if (event.type === "show") {
      feed.newest = event.answer;
    } else if (answer && event.type === "token") {
      const tokens = answer.tokens === before.answers.get(answer.id)?.tokens ? [...answer.tokens] : answer.tokens;
      answers.set(answer.id, { ...answer, tokens, length: tokens.push(unpack(event.token)) });
    } else if (answer) {
      answers.set(answer.id, { ...answer, ending: event.type === "end" ? ENDED : undefined });
    }
  }
  return feed;
}

/** Follows the room's events, and picks up where it left off after any break. */
export function useAudienceFeed(): AudienceFeed {
  const [feed, setFeed] = useState<AudienceFeed>({ answers: new Map(), blank: false, vote: null, link: "opening" });
  useEffect(() => {
    let source: EventSource | undefined;
    let timer: number | undefined;
    let last = 0;
    const waiting: AudienceEvent[] = [];
    const setLink = (link: AudienceFeed["link"]): void => setFeed((before) => ({ ...before, link }));
    const open = (): void => {
      source = new EventSource(`/api/audience/events?after=${last}`);
      source.onopen = () => setLink("up");
      source.onmessage = (message: MessageEvent<string>) => {
        const event = JSON.parse(message.data) as AudienceEvent;
        last = event.number;
        if (waiting.push(event) > 1) return;
        requestAnimationFrame(() => {
          const events = waiting.splice(0);
          setFeed((before) => apply(before, events));
        });
      };
      // A proxy's error page would end EventSource's own retries for good. Phones come back at scattered times.
      source.onerror = () => {
        source?.close();
        const asked = fetch("/room/").then(
          ({ status }) => status,
          () => 0,
        );
        void asked.then((status) => {
          setLink(status === 401 ? "revoked" : "down");
          if (status !== 401) timer = window.setTimeout(open, RETRY_MS * Math.random());
        });
      };
    };
    open();
    return () => {
      source?.close();
      clearTimeout(timer);
    };
  }, []);
  return feed;
}

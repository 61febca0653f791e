import { useEffect, useState } from "react";

import { api } from "../api/client";
import type { WallEvent } from "../api/types";
import { applyEvents, EMPTY_FEED, type Feed, fillIn } from "./feed";

export type Link = "opening" | "up" | "down" | "refused";

/** Follows the server's events, drawing at most once a frame. EventSource resumes from the last number itself. */
export function useFeed(): { feed: Feed; link: Link; fill: (id: number) => void } {
  const [feed, setFeed] = useState(EMPTY_FEED);
  const [link, setLink] = useState<Link>("opening");

  useEffect(() => {
    const source = new EventSource("/api/events");
    const waiting: WallEvent[] = [];
    source.onopen = () => setLink("up");
    source.onerror = () => setLink(source.readyState === EventSource.CLOSED ? "refused" : "down");
    source.onmessage = (message: MessageEvent<string>) => {
      if (waiting.push(JSON.parse(message.data) as WallEvent) > 1) return;
      requestAnimationFrame(() => {
        const events = waiting.splice(0);
        setFeed((before) => applyEvents(before, events));
      });
    };
    return () => source.close();
  }, []);

  // If this fails, the answer stays as plain text.
  const fill = (id: number): void =>
    void api.answer(id).then(
      (whole) => setFeed((now) => (now.since === feed.since ? { ...now, answers: fillIn(now.answers, whole) } : now)),
      () => undefined,
    );

  return { feed, link, fill };
}

import { useEffect } from "react";

import { roomApi } from "../api/room";
import { useLooking } from "../state/looking";
import { useRoom } from "../state/room";
import { onWallOf, useFeed, useModel } from "../state/server";
import { experimentOf } from "../state/tree";

/**
 * Turns the phones to Side by side while it is open, and back to the chat after an experiment or a switch of models.
 * The server turns them to each new answer by itself.
 */
export function useLeadPhones(): void {
  const shared = useRoom((room) => room.link !== null);
  const place = useLooking(({ view }) => (view === "compare" || view === "models" ? view : "chat"));
  const { identity } = useModel();
  useEffect(() => {
    if (!shared || place === "models") return;
    const feed = useFeed.getState();
    const answer = place === "compare" ? experimentOf(feed.answers, "dials").find(Boolean) : onWallOf(feed);
    // A refusal means that the answer has gone with its conversation, and the phones have been told so.
    if (answer) roomApi.show(answer.id).catch(() => undefined);
  }, [shared, place, identity]);
}

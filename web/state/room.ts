import { useEffect } from "react";
import { create } from "zustand";

import { roomApi, type RoomState } from "../api/room";
import { useFeed } from "./server";
import { usePolling } from "./usePolling";

const EVERY_MS = 700;

export const useRoom = create<RoomState & { known: boolean }>(() => ({
  link: null,
  viewers: 0,
  vote: null,
  questions: [],
  known: false,
}));

export async function refreshRoom(): Promise<void> {
  const next = { ...useRoom.getState(), ...(await roomApi.state()), known: true };
  if (JSON.stringify(next) !== JSON.stringify(useRoom.getState())) useRoom.setState(next);
}

/** The room is asked for now and then, since a thousand phones would make a thousand events. */
export function useFollowRoom(): void {
  const shared = useRoom((room) => room.link !== null);
  const known = useRoom((room) => room.known);
  const shown = useFeed((feed) => feed.shown);
  usePolling(refreshRoom, known && !shared ? undefined : EVERY_MS);
  useEffect(() => {
    // If this fails, the answer has gone with its conversation.
    if (shared && shown !== undefined) roomApi.show(shown).catch(() => undefined);
  }, [shared, shown]);
}

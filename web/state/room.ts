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

useFeed.subscribe(({ vote }, before) => vote !== undefined && vote !== before.vote && useRoom.setState({ vote }));

export async function refreshRoom(): Promise<void> {
  const heard = useFeed.getState().vote;
  const next = { ...(await roomApi.state()), known: true };
  // An event that came meanwhile is at least as new as this reply.
  if (useFeed.getState().vote !== heard) next.vote = useRoom.getState().vote;
  if (JSON.stringify(next) !== JSON.stringify(useRoom.getState())) useRoom.setState(next);
}

/** The room is asked for now and then, since a thousand phones would make a thousand events. */
export function useFollowRoom(): void {
  const shared = useRoom((room) => room.link !== null);
  const known = useRoom((room) => room.known);
  usePolling(refreshRoom, known && !shared ? undefined : EVERY_MS);
}

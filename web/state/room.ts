import { useQuery } from "@tanstack/react-query";

import { roomApi, type RoomState } from "../api/room";
import { cache, type Read } from "../api/transport";
import { once } from "./once";
import { attempt } from "./problem";
import { useFeed } from "./server";

const EVERY_MS = 700;
const UNSHARED: RoomState = { link: null, viewers: 0, vote: null, questions: [] };
const ROOM = { ...(roomApi.state() as Read<RoomState>), gcTime: Infinity };

export const currentRoom = (): RoomState => cache.getQueryData(ROOM.queryKey) ?? UNSHARED;

export function useRoom<Part>(select: (room: RoomState) => Part): Part {
  const { data } = useQuery({ ...ROOM, select }, cache);
  return data === undefined ? select(UNSHARED) : data;
}

export const refreshRoom = (): Promise<void> => cache.refetchQueries({ queryKey: ROOM.queryKey });

// A reply that is under way may be older than the event, so it is asked for again.
useFeed.subscribe(({ vote }, before) => {
  if (vote === undefined || vote === before.vote) return;
  cache.setQueryData<RoomState>(ROOM.queryKey, (room) => room && { ...room, vote });
  void refreshRoom();
});

/** The room is asked for now and then, since a thousand phones would make a thousand events. */
export function useFollowRoom(): void {
  useQuery({ ...ROOM, refetchInterval: ({ state }) => (state.data?.link === null ? false : EVERY_MS) }, cache);
}

/** Does one of the presenter's acts once, however often it is clicked, and then shows the room as it has become. */
export function actOnRoom(name: string, act: () => Promise<unknown>): void {
  void once(name, () => attempt(act().finally(refreshRoom)));
}

import { useEffect, useEffectEvent } from "react";

import { roomApi } from "../api/room";
import { useRoom } from "../state/room";
import { onWallOf, useFeed } from "../state/server";

/** A refusal means that the answer has gone with its conversation, and the phones have been told so. */
function show(id: number | undefined): void {
  if (id !== undefined) roomApi.show(id).catch(() => undefined);
}

/** Turns the phones to an experiment while its view is open, and back to the chat afterwards. */
export function useShowToRoom(answer: number | undefined): void {
  const shared = useRoom((room) => room.link !== null);
  // The server turns them to each new answer by itself, so only coming and going matter here.
  const enter = useEffectEvent(() => show(answer));
  useEffect(() => {
    if (!shared) return undefined;
    enter();
    return () => show(onWallOf(useFeed.getState())?.id);
  }, [shared]);
}

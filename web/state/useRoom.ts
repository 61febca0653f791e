import { useEffect, useState } from "react";

import { roomApi, type RoomState } from "../api/room";
import { usePolling } from "./usePolling";

const EVERY_MS = 700;

export interface Room extends RoomState {
  refresh: () => Promise<void>;
}

/** Asked for now and then, since a thousand phones would make a thousand events. The phones follow `shown`. */
export function useRoom(shown: number | undefined): Room {
  const [state, setState] = useState<RoomState>();
  const refresh = async (): Promise<void> => {
    const next = await roomApi.state();
    setState((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
  };
  usePolling(refresh, state?.link === null ? undefined : EVERY_MS);
  const shared = Boolean(state?.link);
  useEffect(() => {
    // If this fails, the answer has gone with its conversation.
    if (shared && shown !== undefined) roomApi.show(shown).catch(() => undefined);
  }, [shared, shown]);
  return { link: null, viewers: 0, vote: null, questions: [], ...state, refresh };
}

// What the server lists and the user changes. Lists are fetched again after a change in any tab, and for a new model.
import { useQuery } from "@tanstack/react-query";

import { api } from "../api/client";
import { type Collection, roleplayApi } from "../api/roleplay";
import { cache, type Read } from "../api/transport";
import type { Preset } from "../api/types";
import { onNewModel } from "./server";
import { type Attempts, useAttempt } from "./useAttempt";

const otherTabs = new BroadcastChannel("lists");

const reloadHere = (): Promise<void> => cache.invalidateQueries({ predicate: ({ meta }) => meta?.list === true });

otherTabs.onmessage = () => void reloadHere();
onNewModel(() => void reloadHere());

/** Reloads the lists once `work` is over, however it ends. */
export function changingLists<Result>(work: Promise<Result>): Promise<Result> {
  return work.finally(() => {
    otherTabs.postMessage("changed");
    return reloadHere();
  });
}

export interface List<Reply> {
  reply: Reply | undefined;
  error: string | undefined;
  /** The lists are fetched again afterwards. */
  attempt: Attempts["attempt"];
}

export function useList<Reply>(list: Read<Reply>): List<Reply> {
  const { data, error: unread } = useQuery(
    { ...list, meta: { list: true }, staleTime: 0, gcTime: 60_000, placeholderData: (before) => before },
    cache,
  );
  const { attempt, error } = useAttempt();
  return { reply: data, error: error ?? unread?.message, attempt: (work) => attempt(changingLists(work)) };
}

/** The imported files and the personas. */
export const useCollection = (): List<Collection> => useList(roleplayApi.list());

const NO_PRESETS: Preset[] = [];

export const usePresets = (): Preset[] => useList(api.presets()).reply?.presets ?? NO_PRESETS;

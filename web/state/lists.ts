// What the server lists and several views need. Each list is fetched again for a new model and after each change.
import { create, type StoreApi, type UseBoundStore } from "zustand";

import { api, messageOf } from "../api/client";
import { lessonApi } from "../api/lessons";
import { roleplayApi } from "../api/roleplay";
import type { Leash, Preset } from "../api/types";
import { onNewModel } from "./server";
import type { List } from "./useList";

export interface SharedList<Reply> extends List<Reply> {
  reload: () => Promise<void>;
}

function createList<Reply>(fetchList: () => Promise<Reply>): UseBoundStore<StoreApi<SharedList<Reply>>> {
  let latest = 0;
  const useStore = create<SharedList<Reply>>((set, get) => ({
    reply: undefined,
    error: undefined,
    async reload() {
      const request = ++latest;
      const change = await fetchList().then(
        (reply) => ({ reply }),
        (failure: unknown) => ({ error: messageOf(failure) }),
      );
      if (request === latest) set(change);
    },
    async attempt(work) {
      set({ error: undefined });
      const result = await work.catch((failure: unknown) => void set({ error: messageOf(failure) }));
      await get().reload();
      return result;
    },
  }));
  onNewModel(() => void useStore.getState().reload());
  return useStore;
}

/** The imported files and the personas. */
export const useCollection = createList(roleplayApi.list);
export const usePresetList = createList(api.presets);
export const useLessonList = createList(lessonApi.list);
export const useLeashes = createList(api.leash);

const NO_PRESETS: Preset[] = [];
const NO_LEASH: Leash = { loop_repeats: null, reasoning_tokens: null };

export const usePresets = (): Preset[] => usePresetList((list) => list.reply?.presets ?? NO_PRESETS);

/** This model's leash, and the one that it starts with. */
export const currentLeashes = (): { leash: Leash; usual: Leash } =>
  useLeashes.getState().reply ?? { leash: NO_LEASH, usual: NO_LEASH };

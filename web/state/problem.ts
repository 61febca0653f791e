import { create } from "zustand";

import { messageOf } from "../api/client";

const useStore = create<{ problem: string | undefined }>(() => ({ problem: undefined }));

/** Why the user's last act failed. */
export const useProblem = (): string | undefined => useStore((state) => state.problem);
export const dismissProblem = (): void => useStore.setState({ problem: undefined });

/** Gives the work's result. If it fails, the wall says why, and this gives undefined. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  dismissProblem();
  try {
    return await work;
  } catch (failure) {
    useStore.setState({ problem: messageOf(failure) });
    return undefined;
  }
}

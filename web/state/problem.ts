import { create } from "zustand";

import { messageOf } from "../api/messageOf";

const useStore = create<{ problem?: string | undefined; notice?: string | undefined }>(() => ({}));

/** Why the user's last act failed. */
export const useProblem = (): string | undefined => useStore((state) => state.problem);
export const dismissProblem = (): void => useStore.setState({ problem: undefined });

export const report = (failure: unknown): void => useStore.setState({ problem: messageOf(failure) });

/** Something that the user should know about their last act, which did not fail. */
export const useNotice = (): string | undefined => useStore((state) => state.notice);
export const tell = (notice: string | undefined): void => useStore.setState({ notice });

/** Gives the work's result. If it fails, the wall says why, and this gives undefined. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  dismissProblem();
  try {
    return await work;
  } catch (failure) {
    report(failure);
    return undefined;
  }
}

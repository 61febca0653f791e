import type { StoreApi } from "zustand";

/** Waits until a store's state passes a test, and gives that state. */
export function until<State>(store: StoreApi<State>, test: (state: State) => unknown): Promise<State> {
  return new Promise((resolve) => {
    const check = (state: State): void => {
      if (!test(state)) return;
      stop();
      resolve(state);
    };
    const stop = store.subscribe(check);
    check(store.getState());
  });
}

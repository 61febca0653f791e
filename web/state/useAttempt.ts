import { useState } from "react";

import { messageOf } from "../api/messageOf";

export interface Attempts {
  error: string | undefined;
  dismissError: () => void;
  /** Keeps a failure for showing, and then gives undefined. */
  attempt: <Result>(work: Promise<Result>) => Promise<Result | undefined>;
}

export function useAttempt(): Attempts {
  const [error, setError] = useState<string>();
  return {
    error,
    dismissError: () => setError(undefined),
    async attempt(work) {
      setError(undefined);
      try {
        return await work;
      } catch (failure) {
        setError(messageOf(failure));
        return undefined;
      }
    },
  };
}

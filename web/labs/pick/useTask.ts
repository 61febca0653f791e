import { useRef, useState } from "react";

import { messageOf } from "../../api/messageOf";

export interface Tasks<Change> {
  busy: boolean;
  error: string | undefined;
  /** A change by the user. It overtakes the running task. */
  set: (change: Change) => void;
  /** Overtakes the running task with another. That one's `apply` gives false, and does nothing, once it is overtaken. */
  run: (task: (apply: (change: Change) => boolean) => Promise<unknown>) => void;
}

/** Slow work that changes a lab, such that a late result never overwrites what the user has done since. */
export function useTask<Change>(change: (change: Change) => void): Tasks<Change> {
  const latest = useRef(0);
  const [status, setStatus] = useState<{ busy: boolean; error?: string }>({ busy: false });
  return {
    busy: status.busy,
    error: status.error,
    set(next) {
      ++latest.current;
      setStatus({ busy: false });
      change(next);
    },
    run(task) {
      const number = ++latest.current;
      const wanted = (): boolean => number === latest.current;
      setStatus({ busy: true });
      task((next) => {
        if (wanted()) change(next);
        return wanted();
      }).then(
        () => wanted() && setStatus({ busy: false }),
        (failure: unknown) => wanted() && setStatus({ busy: false, error: messageOf(failure) }),
      );
    },
  };
}

import { type ComponentType, createElement, type ReactNode, useEffect, useState } from "react";

import { useWorker } from "../../api/worker";
import { NOT_FETCHED } from "../../api/workerMessages";
import { useFeed } from "../../state/server";

/** The wall's own code comes with the model, so that labs 1, 2 and 6 open sooner. */
export function useWall(notices: ReactNode): ReactNode {
  const wanted = useFeed(({ status }) => !["starting", "off", "failed"].includes(status.state));
  const [fetched, setFetched] = useState<{ Wall: ComponentType<{ notices: ReactNode }> }>();
  useEffect(() => {
    if (wanted) import("../../wall/Wall").then(setFetched, () => useWorker.setState({ stopped: { why: NOT_FETCHED } }));
  }, [wanted]);
  return fetched && createElement(fetched.Wall, { notices });
}

import { type ComponentType, useEffect, useState } from "react";

import { useFeed } from "../../state/server";
import { useWorker } from "../connection";
import { NOT_FETCHED } from "../messages";

/** The wall's own code comes with the model, so that labs 1, 2 and 6 open sooner. */
export function useWall(): ComponentType | undefined {
  const wanted = useFeed(({ status }) => !["starting", "off", "failed"].includes(status.state));
  const [fetched, setFetched] = useState<{ Wall: ComponentType }>();
  useEffect(() => {
    if (wanted) import("../../wall/Wall").then(setFetched, () => useWorker.setState({ stopped: { why: NOT_FETCHED } }));
  }, [wanted]);
  return fetched?.Wall;
}

import { type ReactNode, useEffect, useState } from "react";

import { api } from "./api/client";
import type { DialTable } from "./api/types";
import { useFeed } from "./state/useFeed";
import { Loading } from "./wall/Loading";
import { Wall } from "./wall/Wall";

export function App(): ReactNode {
  const { feed, link } = useFeed();
  const [table, setTable] = useState<DialTable>();

  useEffect(() => {
    // If this fails, so has the stream, which says so and brings us back here when it is up again.
    if (link === "up" && !table) api.dialTable().then(setTable, () => undefined);
  }, [link, table]);

  return (
    <>
      {feed.status.state === "ready" && table ? (
        <Wall feed={feed} model={feed.status.model} table={table} />
      ) : (
        <Loading status={feed.status} />
      )}
      {(link === "down" || link === "refused") && (
        <p className="banner" role="alert">
          {link === "down"
            ? "The wall has lost seeit, and keeps trying. Is it still running?"
            : "seeit has started again, with a new secret. Open the link that it printed."}
        </p>
      )}
    </>
  );
}

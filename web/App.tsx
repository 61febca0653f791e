import { type ReactNode, useEffect, useState } from "react";

import { bookApi, type BookTable } from "./api/book";
import { api } from "./api/client";
import type { DialTable } from "./api/types";
import { useFeed } from "./state/useFeed";
import { Loading } from "./wall/Loading";
import { Wall } from "./wall/Wall";

export function App(): ReactNode {
  const { feed, link, fill } = useFeed();
  const [tables, setTables] = useState<[DialTable, BookTable]>();

  useEffect(() => {
    // If this fails, so has the stream, which says so and brings us back here when it is up again.
    if (link === "up" && !tables) Promise.all([api.dialTable(), bookApi.table()]).then(setTables, () => undefined);
  }, [link, tables]);

  return (
    <>
      {feed.status.state === "ready" && tables ? (
        <Wall feed={feed} fill={fill} model={feed.status.model} table={tables[0]} bookTable={tables[1]} />
      ) : (
        <Loading status={feed.status} table={tables?.[0]} />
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

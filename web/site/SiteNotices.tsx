import type { ReactNode } from "react";

import { libraryApi } from "../api/library";
import { attempt } from "../state/problem";
import { useFeed } from "../state/server";
import { useWorker } from "../api/worker";
import { Invited } from "./Invited";

export function SiteNotices(): ReactNode {
  const problem = useWorker((worker) => worker.storageProblem);
  const title = useFeed((feed) => (feed.answers.size > 0 ? feed.storage.title : undefined));
  return (
    <>
      {problem && (
        <p className="notice unsaved row" role="alert">
          <span>
            <b>Not saved.</b> {problem}
          </span>
          {title !== undefined && (
            <button onClick={() => void attempt(libraryApi.exportJson(title))}>Download it</button>
          )}
        </p>
      )}
      <Invited />
    </>
  );
}

import type { ReactNode } from "react";

import { libraryApi } from "../api/library";
import { attempt } from "../state/problem";
import { useFeed } from "../state/server";

/** The talk goes on when saving fails, but nobody should think that it is being kept. */
export function StorageProblem(): ReactNode {
  const { problem, title } = useFeed((feed) => feed.storage);
  return (
    problem && (
      <p className="unsaved row" role="alert">
        <span>
          <b>Not saved.</b> {problem}
        </span>
        <button onClick={() => void attempt(libraryApi.saveAgain())}>Try again</button>
        <button onClick={() => void attempt(libraryApi.exportJson(title))}>Download it</button>
      </p>
    )
  );
}

import type { ReactNode } from "react";

import { libraryApi } from "../api/library";
import { useWall } from "../state/context";

/** The talk goes on when saving fails, but nobody should think that it is being kept. */
export function StorageProblem(): ReactNode {
  const { feed, actions } = useWall();
  const { problem, title } = feed.storage;
  return (
    problem && (
      <p className="unsaved row" role="alert">
        <span>
          <b>Not saved.</b> {problem}
        </span>
        <button onClick={() => void actions.attempt(libraryApi.saveAgain())}>Try again</button>
        <button onClick={() => void actions.attempt(libraryApi.exportJson(title))}>Download it</button>
      </p>
    )
  );
}

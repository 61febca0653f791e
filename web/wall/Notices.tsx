import { type ReactNode, useState } from "react";

import { libraryApi } from "../api/library";
import { Switching } from "../models/Switching";
import { attempt, tell, useNotice } from "../state/problem";
import { useFeed, useModel } from "../state/server";

function Notice({ urgent = false, children }: { urgent?: boolean; children: ReactNode }): ReactNode {
  return (
    <p className={urgent ? "notice unsaved row" : "notice row"} role={urgent ? "alert" : "status"}>
      {children}
    </p>
  );
}

function ModelSwitch(): ReactNode {
  const model = useModel();
  const status = useFeed((feed) => feed.status);
  const [read, setRead] = useState<object>();
  if (status.state !== "ready") return null;
  if (status.switching) return <Switching loading={status.switching} cancels />;
  return (
    status.error &&
    read !== status && (
      <Notice urgent>
        <span>
          <b>{model.name} stays.</b> {status.error}
        </span>
        <button onClick={() => setRead(status)}>Close</button>
      </Notice>
    )
  );
}

/** The talk goes on when saving fails, but nobody should think that it is being kept. */
function StorageProblem(): ReactNode {
  const { problem, title } = useFeed((feed) => feed.storage);
  return (
    problem && (
      <Notice urgent>
        <span>
          <b>Not saved.</b> {problem}
        </span>
        <button onClick={() => void attempt(libraryApi.saveAgain())}>Try again</button>
        <button onClick={() => void attempt(libraryApi.exportJson(title))}>Download it</button>
      </Notice>
    )
  );
}

/** What the user should know whichever view is open. */
export function Notices(): ReactNode {
  const notice = useNotice();
  return (
    <>
      <ModelSwitch />
      <StorageProblem />
      {notice && (
        <Notice>
          <span>{notice}</span>
          <button onClick={() => tell(undefined)}>Close</button>
        </Notice>
      )}
    </>
  );
}

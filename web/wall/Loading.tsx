import type { ReactNode } from "react";

import { api } from "../api/client";
import type { DialTable, Status } from "../api/types";
import { Library } from "../library/Library";
import { bytes } from "../shared/format";
import { useAttempt } from "../state/useAttempt";

const DOING = { downloading: "Downloading", packing: "Packing", warming_up: "Warming up" };

function State({ status }: { status: Status }): ReactNode {
  const { attempt, error } = useAttempt();
  if (status.state === "failed" || status.state === "off") {
    return (
      <>
        {status.state === "failed" ? (
          <p className="problem" role="alert">
            {error ?? status.error}
          </p>
        ) : (
          <p role="status">No model is loaded. Saved conversations replay without one.</p>
        )}
        <button className="main" onClick={() => void attempt(api.retryLoading())}>
          {status.state === "failed" ? "Try again" : "Load the model"}
        </button>
      </>
    );
  }
  if (!("what" in status)) return <p role="status">Starting…</p>;
  return (
    <>
      <p role="status">
        {DOING[status.state]} {status.what}
      </p>
      <progress aria-label="Progress" max={status.total || 1} value={status.total ? status.done : undefined} />
      <p className="quiet">
        {status.total > 0 && `${bytes(status.done)} of ${bytes(status.total)}. `}
        {status.state === "downloading" && "This happens once; from then on it works with no network."}
      </p>
    </>
  );
}

/** The page while there is no model: how its loading goes, and all that needs none. */
export function Loading({ status, table }: { status: Status; table: DialTable | undefined }): ReactNode {
  return (
    <div className="wall">
      <header className="loading">
        <h1>See It Think</h1>
        <State status={status} />
        {status.notices?.map((notice) => (
          <p key={notice} className="small">
            {notice}
          </p>
        ))}
      </header>
      {table && <Library table={table} />}
    </div>
  );
}

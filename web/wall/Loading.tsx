import { type ReactNode, useState } from "react";

import { api, messageOf } from "../api/client";
import type { Status } from "../api/types";
import { bytes } from "../shared/format";

const DOING = { downloading: "Downloading", packing: "Packing", warming_up: "Warming up" };

export function Loading({ status }: { status: Status }): ReactNode {
  const [error, setError] = useState<string>();
  return (
    <main className="loading">
      <h1>See It Think</h1>
      {status.state === "failed" ? (
        <>
          <p className="problem" role="alert">
            {error ?? status.error}
          </p>
          <button
            className="main"
            onClick={() => void api.retryLoading().catch((failure: unknown) => setError(messageOf(failure)))}
          >
            Try again
          </button>
        </>
      ) : "what" in status ? (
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
      ) : (
        <p role="status">Starting…</p>
      )}
      {status.notices?.map((notice) => (
        <p key={notice} className="small">
          {notice}
        </p>
      ))}
    </main>
  );
}

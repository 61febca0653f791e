import type { ReactNode } from "react";

import { modelsApi } from "../api/models";
import type { Loading } from "../api/types";
import { bytes } from "../shared/format";

const DOING = {
  starting: "Loading",
  downloading: "Downloading",
  reading: "Reading",
  packing: "Packing",
  warming_up: "Warming up",
  starting_engine: "Starting",
};

/** How the loading of a model is going. */
export function Switching({ loading, cancels }: { loading: Loading; cancels: boolean }): ReactNode {
  const { state, name, what, done, total } = loading;
  return (
    <p className="row switching">
      <span role="status">
        {DOING[state]} {what ?? name}
      </span>
      <progress aria-label="Progress" max={total ?? 1} value={total ? done : undefined} />
      {Boolean(total) && (
        <span className="quiet">
          {bytes(done ?? 0)} of {bytes(total ?? 0)}
        </span>
      )}
      {state === "downloading" && isSecureContext && (
        <span className="small">This happens once; then it works with no network.</span>
      )}
      {cancels && <button onClick={() => void modelsApi.cancel().catch(() => undefined)}>Cancel</button>}
    </p>
  );
}

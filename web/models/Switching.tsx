import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { modelsApi } from "../api/models";
import type { Loading } from "../api/types";
import { inWords } from "../language/sentences";
import { bytes } from "../shared/format";

const DOING = {
  starting: t`Loading`,
  downloading: t`Downloading`,
  reading: t`Reading`,
  packing: t`Packing`,
  warming_up: t`Warming up`,
  starting_engine: t`Starting`,
};

/** How the loading of a model is going. */
export function Switching({ loading, cancels }: { loading: Loading; cancels: boolean }): ReactNode {
  const { state, name, what, done, total } = loading;
  return (
    <p className="row switching">
      <span role="status">
        {DOING[state]} {what ? inWords(what) : name}
      </span>
      <progress aria-label={t`Progress`} max={total ?? 1} value={total ? done : undefined} />
      {Boolean(total) && <span className="quiet">{t`${bytes(done ?? 0)} of ${bytes(total ?? 0)}`}</span>}
      {state === "downloading" && isSecureContext && (
        <span className="small">{t`This happens once; then it works with no network.`}</span>
      )}
      {cancels && <button onClick={() => void modelsApi.cancel().catch(() => undefined)}>{t`Cancel`}</button>}
    </p>
  );
}

import { t } from "@lingui/core/macro";
import { type ComponentType, type ReactNode, useEffect } from "react";

import type { DialTable, Status } from "../api/types";
import { useAddress } from "../state/looking";
import { followEvents, useConnection, useFeed } from "../state/server";
import { useIsSetupKnown } from "../state/setup";
import { useTables } from "../state/tables";

interface Props {
  /** The site fetches the wall's code only with the model, so it can be missing for a while. */
  wall: ReactNode;
  WithoutModel: ComponentType<{ status: Status; table: DialTable | undefined }>;
}

/** Follows the core, and shows the wall once there is a model. */
export function Connected({ wall, WithoutModel }: Props): ReactNode {
  const status = useFeed((feed) => feed.status);
  const table = useTables()?.dials;
  const connection = useConnection(({ state }) => state);
  const setupKnown = useIsSetupKnown();
  useEffect(() => followEvents(), []);
  useAddress();

  return (
    <>
      {status.state === "ready" && table && setupKnown && wall ? wall : <WithoutModel status={status} table={table} />}
      {(connection === "down" || connection === "refused") && (
        <p className="banner" role="alert">
          {connection === "down"
            ? t`The wall has lost seeit, and keeps trying. Is it still running?`
            : t`seeit has started again, with a new secret. Open the link that it printed.`}
        </p>
      )}
    </>
  );
}

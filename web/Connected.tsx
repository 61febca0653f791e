import { type ComponentType, type ReactNode, useEffect } from "react";

import { Doorstep } from "./site/Doorstep";
import { IS_SITE } from "./site/isSite";
import { useAddress } from "./state/looking";
import { followEvents, useConnection, useFeed, useTables } from "./state/server";
import { useIsSetupKnown } from "./state/setup";
import { Loading } from "./wall/Loading";

const WithoutModel = IS_SITE ? Doorstep : Loading;

/** Follows the core, and shows the wall once there is a model. */
export function Connected({ Wall }: { Wall: ComponentType | undefined }): ReactNode {
  const status = useFeed((feed) => feed.status);
  const table = useTables((tables) => tables.dials);
  const connection = useConnection(({ state }) => state);
  const setupKnown = useIsSetupKnown();
  useEffect(() => followEvents(), []);
  useAddress();

  return (
    <>
      {status.state === "ready" && table && setupKnown && Wall ? (
        <Wall />
      ) : (
        <WithoutModel status={status} table={table} />
      )}
      {(connection === "down" || connection === "refused") && (
        <p className="banner" role="alert">
          {connection === "down"
            ? "The wall has lost seeit, and keeps trying. Is it still running?"
            : "seeit has started again, with a new secret. Open the link that it printed."}
        </p>
      )}
    </>
  );
}

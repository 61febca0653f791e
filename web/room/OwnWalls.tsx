import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";

import { roomApi } from "../api/room";
import { bytes, count, shortName } from "../shared/format";
import { actOnRoom, useRoom } from "../state/room";

/** The presenter's offer of "Try it yourself". */
export function OwnWalls(): ReactNode {
  const classroom = useRoom((room) => room.classroom);
  const [preparing, setPreparing] = useState(false);
  if (!classroom) return null;
  const { has_site, offer } = classroom;
  if (!has_site) {
    return (
      <p className="quiet">
        <Trans>
          To let viewers run a wall on their own devices, run <code>make site</code> first.
        </Trans>
      </p>
    );
  }
  const change = (): Promise<unknown> => {
    setPreparing(!offer);
    return roomApi.offer(!offer).finally(() => setPreparing(false));
  };
  return (
    <div className="row own-walls">
      <button disabled={preparing} onClick={() => actOnRoom("offer the site", change)}>
        {offer ? t`End the offer` : preparing ? t`Preparing the model…` : t`Offer “Try it yourself”`}
      </button>
      <p className="quiet">
        {offer
          ? t`${shortName(offer.model)}, ${bytes(offer.bytes)}: ${count(offer.finished)} have it, and ${count(offer.waiting)} are in the queue.`
          : t`Viewers get the question and its dials on a wall of their own. Offer it before the class: each download takes its turn on the Wi-Fi.`}
      </p>
    </div>
  );
}

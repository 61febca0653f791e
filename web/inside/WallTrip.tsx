import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { canRunAgain } from "../state/feed";
import { look, showsPicture, useLooking, useWallFocus } from "../state/looking";
import { useModel } from "../state/server";
import { canBeFollowed } from "../state/following";
import { Trip } from "./Trip";

function TripOfTarget(): ReactNode {
  const model = useModel();
  const { target, tab, pinned } = useWallFocus();
  if (!model.engine.abilities.includes("layer_trace") || (target && !canRunAgain(target.of, model))) return null;
  if (!target || !(pinned || canBeFollowed(target.of)))
    return <p className="trip quiet">{t`The picture follows each token with Step or slow motion.`}</p>;
  return (
    <Trip
      spot={{ answer: target.answer, position: target.position }}

      opened={tab}
      onOpen={(next) => look({ tab: next, picture: true })}
    />
  );
}

/** The picture of the model, for the token that the panel is about. */
export function WallTrip(): ReactNode {
  return useLooking(showsPicture) && <TripOfTarget />;
}

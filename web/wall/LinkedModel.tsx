import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { publicName } from "../findings/source";
import { Problem } from "../shared/Problem";
import { shortName } from "../shared/format";
import { loadModel } from "../state/loadModel";
import { once } from "../state/once";
import { useModel } from "../state/server";
import { useAttempt } from "../state/useAttempt";
import { useDetail } from "../state/useDetail";

/** Offers the model that a link was made with. Nothing is fetched until the user says so. */
export function LinkedModel(): ReactNode {
  const [wanted, setWanted] = useDetail("with_model");
  const { name } = useModel();
  const { attempt, error } = useAttempt();
  if (!wanted || wanted === publicName(name)) return null;
  return (
    <div className="notice row" role="status">
      <span>{t`This link was made with ${wanted}, so your figures will differ.`}</span>
      <Problem>{error}</Problem>
      <button
        className="main"
        onClick={() => void once("switch models", () => attempt(loadModel(wanted).then(() => setWanted(""))))}
      >
        {t`Fetch or switch to ${shortName(wanted)}`}
      </button>
      <button onClick={() => setWanted("")}>{t`Not now`}</button>
    </div>
  );
}

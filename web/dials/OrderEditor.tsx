import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { inWords } from "../language/sentences";
import { useModel } from "../state/server";
import { setDials } from "../state/setup";
import { dialTable } from "../state/tables";
import { changedDials, stageLabel } from "./describe";
import { useDialsInHand } from "./inHand";

/** An engine's order, or the stages moved by hand. */
export function OrderEditor(): ReactNode {
  const model = useModel();
  const table = dialTable();
  const { dials } = useDialsInHand();
  const missing = model.engine.missing_dials.order;
  if (missing) return <p className="why-idle">{inWords(missing)}</p>;
  const byHand = dials.samplers as string[];
  const stages = byHand.length > 0 ? byHand : (table.orders.find((order) => order.name === dials.order)?.stages ?? []);
  const on = new Set(["temperature", ...changedDials(dials, table).map((dial) => dial.stage)]);
  const shown = stages.filter((stage) => on.has(stage));

  // Only the stages that are on are shown, and a stage moves past its shown neighbour.
  const mover = (stage: string, neighbour: string | undefined, arrow: "‹" | "›"): ReactNode => (
    <button
      className="bare"
      aria-label={
        arrow === "‹" ? t`Move ${stageLabel(stage, table)} earlier` : t`Move ${stageLabel(stage, table)} later`
      }
      disabled={neighbour === undefined}
      onClick={() => {
        const samplers = stages
          .filter((other) => other !== stage)
          .toSpliced(stages.indexOf(neighbour ?? stage), 0, stage);
        setDials({ ...dials, samplers });
      }}
    >
      {arrow}
    </button>
  );

  return (
    <div className="dial wide" data-dial="order">
      <div className="row">
        <select
          aria-label={t`Order`}
          value={byHand.length > 0 ? "" : (dials.order as string)}
          onChange={(event) => setDials({ ...dials, order: event.target.value, samplers: [] })}
        >
          {table.orders.map((order) => (
            <option key={order.name} value={order.name}>
              {order.label}
            </option>
          ))}
          {byHand.length > 0 && <option value="">{t`By hand`}</option>}
        </select>
        <ol className="row">
          {shown.map((stage, index) => (
            <li key={stage} className="item">
              {mover(stage, shown[index - 1], "‹")}
              {stageLabel(stage, table)}
              {mover(stage, shown[index + 1], "›")}
            </li>
          ))}
        </ol>
      </div>
      <p className="small">{t`Engines run the same dials in different orders, and so give different odds. The stages that are on stand here; move them with the arrows. CFG and bias always go first, and Mirostat last.`}</p>
    </div>
  );
}

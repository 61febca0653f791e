import "./dials.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { setDials, useSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { ContextDial } from "./ContextDial";
import { changedDials, describeDials, sameDials } from "./describe";
import { useDialsInHand } from "./inHand";
import { type DialProps, NumberDial } from "./NumberDial";

export function BasicDials({ dials, onChange }: Omit<DialProps, "dial">): ReactNode {
  return dialTable()
    .dials.filter((dial) => dial.group === "Basic")
    .map((dial) => <NumberDial key={dial.name} dial={dial} dials={dials} onChange={onChange} brief />);
}

interface Props {
  more: boolean;
  onMore: (open: boolean) => void;
  /** Otherwise the context's dial shows only once it has been set. */
  withContext: boolean;
}

/** The four basic dials, which stay in front, and the way to all the others. */
export function DialBar({ more, onMore, withContext }: Props): ReactNode {
  const table = dialTable();
  const { dials, asWritten } = useDialsInHand();
  const next = useSetup((setup) => setup.dials);
  const seeded = useSetup((setup) => setup.seed !== null);
  const contextSet = useSetup((setup) => setup.book.context !== null);
  const hidden = changedDials(dials, table).filter((dial) => dial.group !== "Basic").length + Number(seeded);
  return (
    <section className="dial-bar" aria-label={t`Dials`}>
      <BasicDials dials={dials} onChange={setDials} />
      {(withContext || contextSet) && <ContextDial />}
      <div className="dial-extras">
        <button aria-expanded={more} onClick={() => onMore(!more)}>
          {t`More dials`}
          {hidden > 0 && t` (${hidden} set)`}
        </button>
      </div>
      {asWritten && !sameDials(dials, next) && (
        <p className="whose-dials small" role="status">
          <Trans>
            <b>These dials wrote this token.</b> Until you move one, the next answer keeps:{" "}
            {describeDials(next, table).join(" · ")}.
          </Trans>
        </p>
      )}
    </section>
  );
}

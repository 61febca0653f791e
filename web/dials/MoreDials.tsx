import { t } from "@lingui/core/macro";
import { group as groupBy } from "d3-array";
import { type ReactNode, useEffect, useEffectEvent } from "react";

import type { DialDefinition } from "../api/types";
import { asWritten } from "../language/sentences";
import { useFeed, useModel } from "../state/server";
import { changeSetup, setDials, useSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { changedDials, parseWhole } from "./describe";
import { FORMAT_GROUP } from "./format";
import { FormatEditor } from "./FormatEditor";
import { useDialsInHand } from "./inHand";
import { LeashDials } from "./LeashDials";
import { TextDial, TextsDial, TokensDial } from "./ListDials";
import { type DialProps, NumberDial } from "./NumberDial";
import { NumberField } from "./NumberField";
import { OrderEditor } from "./OrderEditor";
import { PresetMenu } from "./PresetMenu";
import { SavedPresets } from "./SavedPresets";

const LARGEST_SEED = 2 ** 32 - 1;

const CONTROLS: Record<DialDefinition["kind"], (props: DialProps) => ReactNode> = {
  number: NumberDial,
  whole: NumberDial,
  text: TextDial,
  texts: TextsDial,
  tokens: TokensDial,
  biases: TokensDial,
};

function Seed(): ReactNode {
  const seed = useSetup((setup) => setup.seed);
  return (
    <div className="dial">
      <div className="dial-head seed">
        <b>{t`Seed`}</b>
        <NumberField
          label={t`Seed`}
          value={seed}
          placeholder={t`random`}
          parse={parseWhole}
          check={(seed) =>
            Number.isInteger(seed) && seed >= 0 && seed <= LARGEST_SEED
              ? ""
              : t`It must be a whole number from 0 to ${LARGEST_SEED}.`
          }
          onChange={(typed) => changeSetup({ seed: typed })}
        />
      </div>
      <p className="small">{t`It decides every roll of the dice: the same seed and dials give the same answer.`}</p>
    </div>
  );
}

/** Every other dial, in folded groups. It covers the answers and leaves the funnel in view. */
export function MoreDials({ onClose }: { onClose: () => void }): ReactNode {
  const table = dialTable();
  const { source } = useModel();
  const { dials } = useDialsInHand();
  const groups = groupBy(table.dials, (dial) => dial.group);
  const changed = changedDials(dials, table);
  groups.delete("Basic");
  const closeOnEscape = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Escape" || useFeed.getState().blank) return;
    event.preventDefault();
    onClose();
    document.querySelector<HTMLElement>(".dial-extras [aria-expanded]")?.focus();
  });
  useEffect(() => {
    window.addEventListener("keydown", closeOnEscape, { capture: true });
    return () => window.removeEventListener("keydown", closeOnEscape, { capture: true });
  }, []);

  return (
    <section className="more-dials" aria-label={t`More dials`}>
      <div className="row">
        <h2>{t`More dials`}</h2>
        <PresetMenu label={t`Preset`} dials={dials} onChange={setDials} />
        <button
          className="push"
          onClick={() => {
            setDials(table.defaults);
            changeSetup({ seed: null });
          }}
        >{t`Reset all`}</button>
        <button onClick={onClose}>{t`Close`}</button>
      </div>
      <div className="scrolls">
        {[...groups].map(([group, members]) => {
          const set = changed.filter((dial) => dial.group === group).length;
          return (
            <details key={group}>
              <summary>
                <b>{asWritten(group)}</b> {set > 0 && <mark>{t`${set} set`}</mark>}{" "}
                <span className="small">{members.map((dial) => dial.label).join(", ")}</span>
              </summary>
              <div className="dial-group">
                {group === "Order" ? (
                  <OrderEditor />
                ) : group === FORMAT_GROUP ? (
                  <FormatEditor />
                ) : (
                  members.map((dial) => {
                    const Control = CONTROLS[dial.kind];
                    return <Control key={dial.name} dial={dial} dials={dials} onChange={setDials} />;
                  })
                )}
              </div>
            </details>
          );
        })}
        <LeashDials key={source} />
        <div className="dial-group">
          <Seed />
          <SavedPresets dials={dials} />
        </div>
      </div>
    </section>
  );
}

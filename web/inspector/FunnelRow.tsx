import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { Charge, InspectedGuess, Inspection } from "../api/types";
import { stageLabel } from "../dials/describe";
import { count, exact, longOdds, plural, showControls } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { dialTable } from "../state/tables";
import type { Target } from "../state/useFocus";
import { BranchButton } from "./Branching";

function ChargeNote({ charge }: { charge: Charge }): ReactNode {
  const dry = charge.stage === "dry";
  const amount = (charge.amount > 0 ? "−" : "+") + exact(Number(Math.abs(charge.amount).toPrecision(3)));
  const place = charge.end > 0 ? t`in the answer` : t`in the prompt`;
  return (
    <span className="note small">
      {dry
        ? t`DRY ${amount} for a repeat of ${plural(charge.count, "token")} ${place}:`
        : charge.count > 1
          ? t`Penalty ${amount} for ${charge.count} uses, the last ${place}:`
          : t`Penalty ${amount} for 1 use ${place}:`}{" "}
      <q dir="auto">
        …{showControls(charge.lead_in)}
        <mark>{showControls(charge.text)}</mark>
      </q>
    </span>
  );
}

interface Props {
  target: Target;
  funnel: Inspection;
  guess: InspectedGuess;
  /** The index of the last stage to count, or -1 for all of them. */
  upTo: number;
}

export function FunnelRow({ target, funnel, guess, upTo }: Props): ReactNode {
  const table = dialTable();
  const stages = (upTo < 0 ? funnel.stages : funnel.stages.slice(0, upTo + 1)).map(({ name }) => name);
  const cutBy = stages.find((name) => name === guess.cut_by);
  const struck = cutBy === "phrases" && target.token.struck?.find(({ id }) => id === guess.id);
  const classes = ["funnel-row", cutBy && "cut", guess.id === funnel.pick && "picked"];
  return (
    <li className={classes.filter(Boolean).join(" ")}>
      <span className="rank quiet">{count(guess.rank)}</span>
      <span className="name">
        <BranchButton target={target} guess={guess} />
        {guess.id === funnel.written && guess.id !== funnel.pick && <span className="small"> {t`written`}</span>}
      </span>
      <OddsBar p={guess.p} />
      {cutBy ? (
        <span className="cut-by">{t`cut by ${stageLabel(cutBy, table)}`}</span>
      ) : (
        <OddsBar p={guess.p_by_stage.at(upTo) ?? 0} plain />
      )}
      {funnel.found.includes(guess) && guess.p > 0 && guess.p < 0.001 && (
        <span className="note small">{t`The model's odds: ${longOdds(Math.log10(guess.p))}.`}</span>
      )}
      {struck && (
        <span className="note small">
          <Trans>
            It led to <q dir="auto">{showControls(struck.text)}</q>, and <q dir="auto">{struck.ban}</q> is banned.
          </Trans>
        </span>
      )}
      {guess.spelling && (
        <span className="note small">
          {t`The first of the word's tokens: ${guess.spelling.map((piece) => showControls(piece)).join(" | ")}`}
        </span>
      )}
      {guess.charges
        .filter((charge) => stages.includes(charge.stage))
        .map((charge) => (
          <ChargeNote key={charge.stage} charge={charge} />
        ))}
    </li>
  );
}

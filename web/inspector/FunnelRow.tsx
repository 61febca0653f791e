import type { ReactNode } from "react";

import type { Charge, InspectedGuess, Inspection } from "../api/types";
import { stageLabel } from "../dials/describe";
import { count, longOdds, plural, showControls } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { dialTable } from "../state/tables";
import type { Target } from "../state/useFocus";
import { BranchButton } from "./Branching";

function ChargeNote({ charge }: { charge: Charge }): ReactNode {
  const dry = charge.stage === "dry";
  const amount = Number(Math.abs(charge.amount).toPrecision(3));
  return (
    <span className="note small">
      {dry ? "DRY" : "Penalty"} {charge.amount > 0 ? "−" : "+"}
      {amount} for{" "}
      {dry
        ? `a repeat of ${plural(charge.count, "token")}`
        : plural(charge.count, "use") + (charge.count > 1 ? ", the last" : "")}{" "}
      in the {charge.end > 0 ? "answer" : "prompt"}:{" "}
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
        {guess.id === funnel.written && guess.id !== funnel.pick && <span className="small"> written</span>}
      </span>
      <OddsBar p={guess.p} />
      {cutBy ? (
        <span className="cut-by">cut by {stageLabel(cutBy, table)}</span>
      ) : (
        <OddsBar p={guess.p_by_stage.at(upTo) ?? 0} plain />
      )}
      {funnel.found.includes(guess) && guess.p > 0 && guess.p < 0.001 && (
        <span className="note small">The model's odds: {longOdds(Math.log10(guess.p))}.</span>
      )}
      {struck && (
        <span className="note small">
          It led to <q dir="auto">{showControls(struck.text)}</q>, and <q dir="auto">{struck.ban}</q> is banned.
        </span>
      )}
      {guess.spelling && (
        <span className="note small">
          The first of the word's tokens: {guess.spelling.map((piece) => showControls(piece)).join(" | ")}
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

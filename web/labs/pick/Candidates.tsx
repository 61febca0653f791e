import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Draws } from "../../api/labs";
import type { InspectedGuess, Inspection } from "../../api/types";
import { stageLabel } from "../../dials/describe";
import { AFTER_THE_DIALS, MODELS_ODDS } from "../../inspector/terms";
import { count } from "../../shared/format";
import { OddsBar } from "../../shared/OddsBar";
import { Term } from "../../shared/Term";
import { TokenLabel } from "../../shared/TokenLabel";
import { dialTable } from "../../state/tables";
import { MARKS } from "./Tally";

const SHOWN = 8;

/** The model's best guesses and what the dials leave of each. Those that were cut are crossed out. */
export function Candidates({
  funnel,
  draws,
  onPick,
}: {
  funnel: Inspection;
  /** With these, a last column says how often each came up. */
  draws: Draws | undefined;
  onPick?: (guess: InspectedGuess) => void;
}): ReactNode {
  const table = dialTable();
  const shown = funnel.guesses.filter(({ rank }) => rank <= SHOWN);
  const others = funnel.guesses.filter(({ rank }) => rank > SHOWN);
  const restOf = (odds: "p" | "p_after"): number => others.reduce((sum, guess) => sum + guess[odds], funnel.rest[odds]);
  const restKept = funnel.rest.kept + others.filter(({ cut_by }) => !cut_by).length;
  const restDrawn = draws?.groups
    .filter((group) => !shown.some(({ id }) => id === group.id))
    .reduce((sum, group) => sum + group.count, 0);
  return (
    <div className="candidates">
      <div className="candidate">
        <span />
        <span className="small">
          <Term means={MODELS_ODDS}>{t`The model's odds`}</Term>
        </span>
        <span className="small">
          <Term means={AFTER_THE_DIALS}>{t`After the dials`}</Term>
        </span>
        {draws && <span className="came-up small">{t`Rolled`}</span>}
      </div>
      <ol>
        {shown.map((guess) => {
          const name = <TokenLabel text={guess.text} />;
          const drawn = draws?.groups.find(({ id }) => id === guess.id);
          return (
            <li key={guess.id} className={guess.cut_by ? "candidate cut" : "candidate"}>
              <span className="name">{onPick ? <button onClick={() => onPick(guess)}>{name}</button> : name}</span>
              <OddsBar p={guess.p} />
              {guess.cut_by ? (
                <span className="small">{t`cut by ${stageLabel(guess.cut_by, table)}`}</span>
              ) : (
                <OddsBar p={guess.p_after} plain />
              )}
              {draws && (
                <b className="came-up">
                  {drawn?.verdict && MARKS[drawn.verdict]} {drawn?.count}
                </b>
              )}
            </li>
          );
        })}
        <li className="candidate rest">
          <span className="small">
            <Term means={t`The dials keep ${count(restKept)} of them.`}>
              {t`${count(funnel.vocabulary - shown.length)} others`}
            </Term>
          </span>
          <OddsBar p={restOf("p")} plain />
          <OddsBar p={restOf("p_after")} plain />
          {draws && <b className="came-up">{restDrawn || ""}</b>}
        </li>
      </ol>
    </div>
  );
}

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Guess, Token } from "../api/types";
import { count, percent } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { Term } from "../shared/Term";
import { AFTER_THE_DIALS, MODELS_ODDS } from "./terms";

function howPicked({ picked_by, rank, forced, struck }: Token): string {
  const place = rank === null ? t`one that is not among the guesses reported` : t`the model's number ${count(rank)}`;
  const which = rank === 1 ? t`the model's favourite` : place;
  if (picked_by === "hand") return t`Picked by hand: ${which}.`;
  if (picked_by === "leash") return t`The leash closed the reasoning here, with ${which}.`;
  if (struck) return t`A ban took the first pick back. This is ${which}.`;
  if (forced) return t`The format removed the favourite. This is ${which}.`;
  if (picked_by === "dice") return t`The dice landed on ${which}.`;
  return rank === 1
    ? t`Temperature 0 takes the favourite.`
    : t`The dials put ${which} on top, and temperature 0 took it.`;
}

interface Props {
  token: Token;
  name: (guess: Guess) => ReactNode;
  /** Read each change out to a screen reader. */
  announce: boolean;
  hint?: string;
}

/** The top five, everything else, and the pick. Every row keeps its place, so nothing jumps as tokens stream. */
export function GuessList({ token, name, announce, hint }: Props): ReactNode {
  const outside = !token.top.some((guess) => guess.id === token.id);
  const row = (guess: Guess, key: number | string, note?: string): ReactNode => (
    <li key={key} className={guess.id === token.id ? "guess picked" : "guess"}>
      <span className="name">
        {name(guess)}
        {note && <span className="small">{note}</span>}
      </span>
      <OddsBar p={guess.p} />
      <span className="after">{percent(guess.p_after)}</span>
    </li>
  );

  if (token.top.length === 0) return <p className="waiting quiet">{t`The engine reported no odds for this token.`}</p>;
  return (
    <div className="guesses">
      <div className="guess heads small">
        <span />
        <Term means={MODELS_ODDS}>{t`The model's odds`}</Term>
        <span className="after">
          <Term means={AFTER_THE_DIALS}>{t`After dials`}</Term>
        </span>
      </div>
      <ol>
        {token.top.map((guess, rank) => row(guess, rank))}
        <li className="guess rest">
          <span className="name">
            {t`everything else`}{" "}
            {token.rest_count > 0 && <span className="small">{t`${count(token.rest_count)} tokens`}</span>}
          </span>
          <OddsBar p={token.rest} plain />
          <span className="after">{percent(token.rest_after)}</span>
        </li>
        {outside ? row(token, "pick", t`one of those`) : <li className="guess" aria-hidden />}
      </ol>
      <p className="how" aria-live={announce ? "polite" : "off"}>
        {howPicked(token)} <span className="quiet">{hint}</span>
      </p>
    </div>
  );
}

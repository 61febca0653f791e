import "./why.css";

import type { ReactNode } from "react";

import type { GuessWithout } from "../api/why";
import { OddsBar } from "../shared/OddsBar";
import { TokenLabel } from "../shared/TokenLabel";

/** The guesses for one token with the whole book, beside those with some of it left out. The token comes first. */
export function GuessesWithout({ guesses }: { guesses: GuessWithout[] }): ReactNode {
  return (
    <ol className="guesses-without">
      <li className="small">
        <span />
        <span>With it</span>
        <span>Without it</span>
      </li>
      {guesses.map(({ id, text, p, p_without }, index) => (
        <li key={id} className={index === 0 ? "found" : undefined}>
          <TokenLabel text={text} />
          <OddsBar p={p} />
          <OddsBar p={p_without} />
        </li>
      ))}
    </ol>
  );
}

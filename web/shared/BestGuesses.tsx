import "./tokens.css";

import type { ReactNode } from "react";

import type { PlainGuess, TokenBothWays } from "../api/why";
import { OddsBar } from "./OddsBar";
import { TokenLabel } from "./TokenLabel";

type Named = Pick<PlainGuess, "text" | "p">;

/** The best few guesses at one place. The token that stands there takes the last row if it is not among them. */
export function BestGuesses({ top, own, rows }: { top: Named[]; own: Named; rows: number }): ReactNode {
  const best = top.slice(0, rows);
  const shown = best.some(({ text }) => text === own.text) ? best : [...best.slice(0, rows - 1), own];
  return (
    <ol className="best-guesses">
      {shown.map(({ text, p }, at) => (
        <li key={at} className={text === own.text ? "found" : undefined}>
          <TokenLabel text={text} />
          <OddsBar p={p} />
        </li>
      ))}
    </ol>
  );
}

/** One token's guesses under two conditions, side by side. */
export function BothGuesses({ token, names }: { token: TokenBothWays; names: [string, string] }): ReactNode {
  const { text, p, p_other, top, top_other } = token;
  return (
    <div className="both-guesses">
      <span className="small">{names[0]}</span>
      <span className="small">{names[1]}</span>
      <BestGuesses top={top} own={{ text, p }} rows={3} />
      <BestGuesses top={top_other} own={{ text, p: p_other }} rows={3} />
    </div>
  );
}

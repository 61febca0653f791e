import "./room.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Vote } from "../api/room";
import { plural } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { TokenLabel } from "../shared/TokenLabel";

/** The model's odds beside the room's votes. A phone marks its `own` choice. */
export function VoteResult({ vote, own }: { vote: Vote; own?: number | null }): ReactNode {
  return (
    <ol className="vote-result">
      <li className="small">
        <span />
        <span>{t`The room: ${plural(vote.voters, "vote")}`}</span>
        <span>{t`The model's odds`}</span>
      </li>
      {vote.options.map(({ text, p = 0, votes = 0 }, index) => (
        <li key={index} aria-current={index === own}>
          <TokenLabel text={text} />
          <OddsBar p={votes / Math.max(1, vote.voters)} plain />
          <OddsBar p={p} />
        </li>
      ))}
    </ol>
  );
}

import "./room.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { roomApi, type Vote } from "../api/room";
import { plural } from "../shared/format";
import { TokenLabel } from "../shared/TokenLabel";
import * as actions from "../state/actions";
import { actOnRoom } from "../state/room";
import { VoteResult } from "./VoteResult";

function GoOnWith({ vote, label, option }: { vote: Vote; label: string; option: Vote["options"][number] }): ReactNode {
  const { id, text } = option;
  return (
    id !== undefined && (
      <button className="main" onClick={() => void actions.branch(vote, { tokens: [id] })}>
        {label} <TokenLabel text={text} />
      </button>
    )
  );
}

/** A vote on the next token, above the guesses. The server closes it once its answer has moved on. */
export function VotePanel({ vote }: { vote: Vote }): ReactNode {
  const byOdds = vote.options.toSorted((a, b) => (b.p ?? 0) - (a.p ?? 0));
  const most = Math.max(1, ...vote.options.map(({ votes = 0 }) => votes));
  const winners = byOdds.filter(({ votes }) => votes === most);
  return (
    <section className="vote" aria-label={t`The room's vote`}>
      <div className="row">
        <h2>{t`Which token comes next?`}</h2>
        <button
          className="plain push"
          onClick={() => actOnRoom("close the vote", roomApi.closeVote)}
        >{t`Close the vote`}</button>
      </div>
      {vote.revealed ? (
        <>
          <VoteResult vote={vote} />
          <div className="row">
            {winners.map((option) => (
              <GoOnWith key={option.id} vote={vote} label={t`Go on with the room's:`} option={option} />
            ))}
            {byOdds[0] && <GoOnWith vote={vote} label={t`Go on with the model's:`} option={byOdds[0]} />}
          </div>
        </>
      ) : (
        <>
          <ol className="ballot">
            {vote.options.map(({ text }, index) => (
              <li key={index}>
                <TokenLabel text={text} />
              </li>
            ))}
          </ol>
          <div className="row">
            <p role="status">{t`${plural(vote.voters, "vote")} so far`}</p>
            <button
              className="main push"
              onClick={() => actOnRoom("reveal the vote", roomApi.revealVote)}
            >{t`Reveal`}</button>
          </div>
        </>
      )}
    </section>
  );
}

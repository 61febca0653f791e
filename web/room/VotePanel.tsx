import type { ReactNode } from "react";

import { roomApi, type Vote } from "../api/room";
import { plural } from "../shared/format";
import { TokenLabel } from "../shared/TokenLabel";
import * as actions from "../state/actions";
import { attempt } from "../state/problem";
import { refreshRoom } from "../state/room";
import { useFeed } from "../state/server";
import { VoteResult } from "./VoteResult";

/** A vote on the next token, in the panel's place. */
export function VotePanel({ vote }: { vote: Vote }): ReactNode {
  const answers = useFeed((feed) => feed.answers);
  const act = (work: Promise<unknown>): void => void attempt(work.finally(refreshRoom));
  const goOn = (whose: string, option: Vote["options"][number] | undefined): ReactNode => {
    const id = option?.id;
    const branch = async (token: number): Promise<void> => {
      await actions.finish(answers.get(vote.answer));
      if ((await actions.branch(vote, { tokens: [token] })) !== undefined) await roomApi.closeVote();
    };
    return (
      option &&
      id !== undefined && (
        <button className="main" onClick={() => act(branch(id))}>
          Go on with {whose}: <TokenLabel text={option.text} />
        </button>
      )
    );
  };
  const byOdds = vote.options.toSorted((a, b) => (b.p ?? 0) - (a.p ?? 0));
  const most = Math.max(1, ...vote.options.map(({ votes = 0 }) => votes));

  return (
    <aside className="panel vote" aria-label="The room's vote">
      <h2>Which token comes next?</h2>
      {vote.revealed ? (
        <VoteResult vote={vote} />
      ) : (
        <>
          <ol className="ballot">
            {vote.options.map(({ text }, index) => (
              <li key={index}>
                <TokenLabel text={text} />
              </li>
            ))}
          </ol>
          <p role="status">{plural(vote.voters, "vote")} so far</p>
        </>
      )}
      <div className="row">
        {vote.revealed ? (
          <>
            {byOdds
              .filter(({ votes }) => votes === most)
              .map((option) => (
                <span key={option.id}>{goOn("the room's", option)}</span>
              ))}
            {goOn("the model's", byOdds[0])}
          </>
        ) : (
          <button className="main" onClick={() => act(roomApi.revealVote())}>
            Reveal
          </button>
        )}
        <button className="push" onClick={() => act(roomApi.closeVote())}>
          Close the vote
        </button>
      </div>
    </aside>
  );
}

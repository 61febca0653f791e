import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { roomApi, type Vote } from "../api/room";
import { Problem } from "../shared/Problem";
import { TokenLabel } from "../shared/TokenLabel";
import { useAttempt } from "../state/useAttempt";
import { useReply } from "../state/useReply";
import { VoteResult } from "./VoteResult";

/** A phone's part in a vote. The server remembers its choice, so a reload keeps it. */
export function Ballot({ vote }: { vote: Vote }): ReactNode {
  const { reply: earlier } = useReply(vote.number, roomApi.myVote);
  const [tapped, setTapped] = useState<number>();
  const { attempt, error } = useAttempt();
  const chosen = tapped ?? (earlier?.number === vote.number ? earlier.option : null);
  const choose = (option: number): Promise<unknown> =>
    attempt(roomApi.vote(vote.number, option).then(() => setTapped(option)));
  return (
    <section className="in-hand" aria-label={t`The vote`}>
      <h2>{t`Which token comes next?`}</h2>
      {vote.revealed ? (
        <VoteResult vote={vote} own={chosen} />
      ) : (
        <div className="ballot">
          {vote.options.map(({ text }, index) => (
            <button key={index} aria-pressed={index === chosen} onClick={() => void choose(index)}>
              <TokenLabel text={text} />
            </button>
          ))}
        </div>
      )}
      <Problem>{error}</Problem>
    </section>
  );
}

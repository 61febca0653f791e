import "../inspector/inspector.css";
import "./room.css";

import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

import { AnswerText } from "../answer/AnswerText";
import { Legend } from "../answer/Legend";
import { useTokenKeys } from "../answer/useTokenKeys";
import { roomApi, type Vote } from "../api/room";
import { GuessList } from "../inspector/GuessList";
import { Where } from "../inspector/Where";
import { LineForm } from "../shared/LineForm";
import { TokenLabel } from "../shared/TokenLabel";
import { pathTo } from "../state/tree";
import { useAttempt } from "../state/useAttempt";
import { useFocus } from "../state/useFocus";
import { useAudienceFeed } from "./useAudienceFeed";
import { VoteResult } from "./VoteResult";

function Ballot({ vote }: { vote: Vote }): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const { attempt, error } = useAttempt();
  const choose = async (option: number): Promise<void> => {
    if ((await attempt(roomApi.vote(vote.number, option))) !== undefined) setChosen(option);
  };
  return (
    <>
      <h2>Which token comes next?</h2>
      {vote.revealed ? (
        <VoteResult vote={vote} />
      ) : (
        <div className="ballot">
          {vote.options.map(({ text }, index) => (
            <button key={index} aria-pressed={index === chosen} onClick={() => void choose(index)}>
              <TokenLabel text={text} />
            </button>
          ))}
        </div>
      )}
      {error && <p className="problem">{error}</p>}
    </>
  );
}

function SendQuestion(): ReactNode {
  const { attempt, error } = useAttempt();
  const [sent, setSent] = useState(0);
  const send = async (text: string): Promise<void> => {
    if ((await attempt(roomApi.sendQuestion(text))) !== undefined) setSent(sent + 1);
  };
  return (
    <footer>
      <LineForm
        key={sent}
        label="Send the presenter a question"
        button="Send"
        keeps
        onSubmit={(text) => void send(text)}
      />
      <p className={error ? "problem" : "small"} role="status">
        {error ?? (sent > 0 && "Sent. The presenter may put it to the model.")}
      </p>
    </footer>
  );
}

/** The wall on a viewer's phone. Tapping a token shows its stored guesses, and costs the model nothing. */
export function Audience(): ReactNode {
  const feed = useAudienceFeed();
  const focus = useFocus(feed);
  useTokenKeys(feed, focus);
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current && !focus.pinned) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });

  if (feed.link === "revoked")
    return <main className="audience away">This link has ended. Scan the code on the wall again.</main>;
  if (feed.blank) return <main className="blank" aria-label="The presenter has blanked the wall" />;
  return (
    <main className="audience">
      <header className="row">
        <h1>See It Think</h1>
        <span className={feed.link === "down" ? "push problem" : "push small"} role="status">
          {feed.link === "up" ? "Live" : "Connecting…"}
        </span>
      </header>
      <div
        ref={scroller}
        className="watched"
        tabIndex={0}
        role="group"
        aria-label="The chat"
        onScroll={({ currentTarget: box }) =>
          void (following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40)
        }
      >
        {!focus.last && <p className="waiting quiet">The model's answers will show here, token by token.</p>}
        {pathTo(feed.answers, focus.last).map((answer) => (
          <article key={answer.id}>
            <h2 dir="auto">{answer.question}</h2>
            <AnswerText answer={answer} focus={focus} fill={() => undefined} />
          </article>
        ))}
      </div>
      <section className="in-hand" aria-label="The token">
        {feed.vote ? (
          <Ballot key={feed.vote.number} vote={feed.vote} />
        ) : focus.target ? (
          <>
            <Where target={focus.target} focus={focus} />
            <GuessList
              token={focus.target.token}
              announce={!!focus.pinned}
              name={({ text }) => <TokenLabel text={text} />}
              hint="Tap any token for its guesses."
            />
          </>
        ) : (
          <Legend />
        )}
      </section>
      <SendQuestion />
    </main>
  );
}

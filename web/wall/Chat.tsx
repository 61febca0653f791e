import type { ReactNode } from "react";

import { Thread } from "../answer/Thread";
import { PlayBar } from "../roleplay/PlayBar";
import { Prose } from "../roleplay/Prose";
import { useAnswerInHand, useLooking } from "../state/looking";
import { useNextBook } from "../state/nextBook";
import { useFeed, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { pathTo } from "../state/tree";
import { Exchange } from "./Exchange";
import { SystemPrompt } from "./SystemPrompt";
import { Welcome } from "./Welcome";

export function Chat(): ReactNode {
  const model = useModel();
  const since = useFeed((feed) => feed.since);
  const answers = useFeed((feed) => feed.answers);
  const book = useSetup((setup) => setup.book);
  const last = useAnswerInHand();
  const pinned = useLooking((looking) => looking.pinned);
  const wanted = useLooking((looking) => looking.wanted);
  const count = useNextBook((next) => next.count);
  const planning = useNextBook((next) => next.planning);
  const fromClient = useNextBook((next) => next.fromClient);
  const of = useNextBook((book) => book.counted);
  const current = of?.shown === last?.id && of?.since === since;
  const path = pathTo(answers, last);
  // Grey is what the next book lacks. While an answer is being written, it is what that one's book lacks.
  const counted =
    current && model.chats && !planning && !fromClient && last?.ending && !count?.problem ? count : undefined;
  const dropped = counted?.dropped_messages ?? last?.dropped.messages ?? 0;
  const { play, parts } = book;
  const ofClient = last?.origin?.from === "client";
  const chatKept = useFeed(
    (feed) => Boolean(last?.aside) || (feed.shown !== undefined && last?.model.identity !== model.identity),
  );
  const inPlay = ofClient || (model.chats && Boolean(play));
  const greeting =
    model.chats &&
    !ofClient &&
    (play ? count?.parts.find(({ kind }) => kind === "greeting")?.text : parts.greeting.text);

  return (
    <>
      {inPlay && <PlayBar />}
      {!model.chats && !ofClient && (
        <p className="quiet base-note">
          This is a base model: it does not chat. It continues each text that you give it.
          {chatKept && " Your chat is kept, and comes back with a chat model."}
        </p>
      )}
      <Thread
        path={path}
        held={pinned !== undefined}
        wanted={wanted}
        exchange={(answer, turn) => <Exchange key={turn} answer={answer} dropped={2 * turn < dropped} />}
      >
        {model.chats && !inPlay && <SystemPrompt />}
        {greeting && (
          <p className="greeting" dir="auto">
            <span className="small">{parts.greeting.text ? "The greeting that you wrote" : "The card's greeting"}</span>
            <Prose text={greeting} />
          </p>
        )}
        {path.length === 0 && !greeting && !play?.character && <Welcome />}
      </Thread>
    </>
  );
}

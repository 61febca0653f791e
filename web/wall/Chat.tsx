import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Thread } from "../answer/Thread";
import { PlayBar } from "../roleplay/PlayBar";
import { Prose } from "../roleplay/Prose";
import { canRunAgain } from "../state/feed";
import { useAnswerInHand, useLooking } from "../state/looking";
import { useDroppedMessages, useIsCounting, useNextBook } from "../state/nextBook";
import { shownOf, useFeed, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { pathTo } from "../state/tree";
import { Exchange } from "./Exchange";
import { SystemPrompt } from "./SystemPrompt";
import { Welcome } from "./Welcome";

function BaseModelNote(): ReactNode {
  const model = useModel();
  const chatKept = useFeed((feed) => [shownOf(feed)].some((last) => last && !canRunAgain(last, model)));
  return (
    <p className="quiet base-note">
      {t`This is a base model: it does not chat. It continues each text that you give it.`}
      {chatKept && t` Your chat is kept, and goes on with a chat model.`}
    </p>
  );
}

export function Chat(): ReactNode {
  const { chats } = useModel();
  const answers = useFeed((feed) => feed.answers);
  const last = useAnswerInHand();
  const play = useSetup((setup) => setup.book.play);
  const ownGreeting = useSetup((setup) => setup.book.parts.greeting.text);
  const cardGreeting = useNextBook((next) => next.count?.parts.find(({ kind }) => kind === "greeting")?.text);
  const held = useLooking((looking) => looking.pinned !== undefined);
  const wanted = useLooking((looking) => looking.wanted);
  const counting = useIsCounting();
  const dropped = useDroppedMessages(last);

  const path = pathTo(answers, last);
  const ofClient = last?.origin?.from === "client";
  const inPlay = ofClient || (chats && Boolean(play));
  const greeting = chats && !ofClient && (play ? cardGreeting : ownGreeting);

  return (
    <>
      {inPlay && <PlayBar />}
      {!chats && !ofClient && <BaseModelNote />}
      <Thread
        path={path}
        held={held}
        wanted={wanted}
        counting={counting}
        exchange={(answer, turn) => <Exchange key={turn} answer={answer} dropped={2 * turn < dropped} />}
      >
        {chats && !inPlay && <SystemPrompt />}
        {greeting && (
          <p className="greeting" dir="auto">
            <span className="small">{ownGreeting ? t`The greeting that you wrote` : t`The card's greeting`}</span>
            <Prose text={greeting} />
          </p>
        )}
        {path.length === 0 && !greeting && !play?.character && <Welcome />}
      </Thread>
    </>
  );
}

import "./welcome.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { libraryApi } from "../api/library";
import { describeDials } from "../dials/describe";
import { inWords } from "../language/sentences";
import * as actions from "../state/actions";
import { goTo } from "../state/looking";
import { useFeed, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { useReply } from "../state/useReply";
import { AskBox } from "./AskBox";
import { togglePresenting } from "./presenting";

// Even a model of 135 million weights, picking greedily, does well on these. It needs them in English, so
// another language gives their meaning beside them.
const QUESTIONS = {
  "What is the capital of France?": t`What is the capital of France?`,
  "Why is the sky blue?": t`Why is the sky blue?`,
  "What do bees make?": t`What do bees make?`,
  "Write the first line of a story about a dragon.": t`Write the first line of a story about a dragon.`,
};
const OPENINGS = {
  "Once upon a time, there was a": t`Once upon a time, there was a`,
  "The best thing about the sea is": t`The best thing about the sea is`,
  "Monday, Tuesday, Wednesday,": t`Monday, Tuesday, Wednesday,`,
};

function Suggestions(): ReactNode {
  return (
    <div className="row suggestions">
      {Object.entries(useModel().chats ? QUESTIONS : OPENINGS).map(([text, meaning]) => (
        <button key={text} onClick={() => void actions.ask(text)}>
          <span lang="en">{text}</span>
          {meaning !== text && <span className="meaning">{meaning}</span>}
        </button>
      ))}
    </div>
  );
}

function WayIn({ name, about, onClick }: { name: string; about: string; onClick: () => void }): ReactNode {
  return (
    <li>
      <button className="bare" onClick={onClick}>
        {name}
      </button>
      <span className="quiet">{about}</span>
    </li>
  );
}

function LastConversation(): ReactNode {
  const latest = useReply("", libraryApi.search).reply?.conversations[0];
  const open = useFeed((feed) => feed.storage.conversation);
  return (
    latest &&
    latest.id !== open && (
      <button
        className="plain go-back"
        dir="auto"
        onClick={() => void actions.open(latest.id)}
      >{t`Or go back to “${latest.title}”`}</button>
    )
  );
}

/** What an empty chat shows while the dials are out. */
export function Welcome(): ReactNode {
  return (
    <div className="welcome">
      <h2>{t`Set the dials, then ask.`}</h2>
      <Suggestions />
      <button className="plain link" onClick={() => goTo("book")}>{t`Open the book that will be sent`}</button>
    </div>
  );
}

/** The page before the first question. */
export function FirstScreen(): ReactNode {
  const model = useModel();
  const table = dialTable();
  const dials = useSetup((setup) => setup.dials);
  const notices = useFeed((feed) => feed.status.notices);
  return (
    <main className="welcome first-screen">
      <h2>
        <Trans>
          Watch a language model <br />
          choose each token.
        </Trans>
      </h2>
      <p className="quiet lead">
        {model.chats
          ? t`A token is a word or a piece of one. The model gives odds to every token that it knows, the dials pick one, and the round starts again.`
          : t`This is a base model: it does not chat. It continues each text that you give it, a token at a time.`}
      </p>
      <AskBox />
      <Suggestions />
      <div className="row before-asking">
        <button
          className="plain"
          title={describeDials(dials, table).join(" · ")}
          onClick={() => goTo("chat", "setup")}
        >{t`Set the dials first`}</button>
        <LastConversation />
      </div>
      <ul className="ways-in">
        <WayIn
          name={t`Learn`}
          about={t`Six short labs, and lessons that run on the real model.`}
          onClick={() => goTo("labs")}
        />
        <WayIn
          name={t`Present`}
          about={t`Large type on the full screen, and a clicker for each token.`}
          onClick={togglePresenting}
        />
        <WayIn
          name={t`Roleplay`}
          about={t`Play a character card, and see what your settings do.`}
          onClick={() => goTo("roleplay")}
        />
      </ul>
      {notices?.map((notice) => (
        <p key={notice} className="small">
          {inWords(notice)}
        </p>
      ))}
    </main>
  );
}

import type { ReactNode } from "react";

import { libraryApi } from "../api/library";
import * as actions from "../state/actions";
import { useFeed, useModel } from "../state/server";
import { useLatestReply } from "../state/useLatestReply";

// Chosen because even a model of 135 million weights, picking greedily, does well on them.
const QUESTIONS = [
  "What is the capital of France?",
  "Why is the sky blue?",
  "What do bees make?",
  "Write the first line of a story about a dragon.",
];
const OPENINGS = ["Once upon a time, there was a", "The best thing about the sea is", "Monday, Tuesday, Wednesday,"];

export function Welcome(): ReactNode {
  const model = useModel();
  const storage = useFeed((feed) => feed.storage);
  const status = useFeed((feed) => feed.status);
  const latest = useLatestReply("", libraryApi.search).reply?.conversations[0];
  return (
    <div className="welcome">
      <h2>Watch a language model choose each token.</h2>
      <p className="quiet">
        A token is a word or a piece of one. The model gives odds to every token that it knows, the dials pick one, and
        the round starts again.
      </p>
      <div className="row">
        {(model.chats ? QUESTIONS : OPENINGS).map((text) => (
          <button key={text} onClick={() => void actions.ask(text)}>
            {text}
          </button>
        ))}
      </div>
      <p className="small">
        New to this? Start with <a href="#lab=lessons">a lesson</a> or <a href="#lab=tokens">the labs</a>. Or drop a
        character card here.
      </p>
      {latest && latest.id !== storage.conversation && (
        <button className="bare link small" dir="auto" onClick={() => void actions.open(latest.id)}>
          Or go back to “{latest.title}”
        </button>
      )}
      {status.notices?.map((notice) => (
        <p key={notice} className="small">
          {notice}
        </p>
      ))}
    </div>
  );
}

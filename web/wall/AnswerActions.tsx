import type { ReactNode } from "react";

import { Versions } from "../answer/Versions";
import * as actions from "../state/actions";
import { type Answer, canRunAgain } from "../state/feed";
import { goTo } from "../state/looking";
import { useFeed, useModel } from "../state/server";

interface ActionProps {
  name: string;
  does: string;
  onClick: () => unknown;
}

export function Action({ name, does, onClick }: ActionProps): ReactNode {
  return (
    <button className="plain" title={does} onClick={() => void onClick()}>
      {name}
    </button>
  );
}

interface Props {
  answer: Answer;
  /** It is part of a roleplay. */
  playing: boolean;
  onScored: () => void;
  children: ReactNode;
}

/** What can be done with an answer, and the ways from it to the book, Side by side and Branches. */
export function AnswerActions({ answer, playing, onScored, children }: Props): ReactNode {
  const model = useModel();
  const answers = useFeed((feed) => feed.answers);
  const isLast = useFeed((feed) => feed.shown === answer.id);
  const { id, origin, ending } = answer;
  const imported = origin?.from === "sillytavern";
  const own = canRunAgain(answer, model);
  const endToken = playing && own && model.engine.goes_on && ending?.stop === "end" ? answer.tokens.at(-1) : undefined;
  const nextBest = endToken?.top.find((guess) => guess.id !== endToken.id);

  return (
    <div className="again row">
      <Action
        name={playing ? "Retry" : "Ask again"}
        does="The same question, with the dials as they are now"
        onClick={() => actions.askAgain(answer)}
      />
      {nextBest && (
        <Action
          name="Write on"
          does="Takes the best guess that is not the end token"
          onClick={() => actions.branch({ answer: id, position: answer.length - 1 }, { tokens: [nextBest.id] })}
        />
      )}
      {imported && ending?.text && (
        <Action
          name="Score with this model"
          does="The loaded model gives its odds for each token of this text, as a branch beside it"
          onClick={() => actions.rewrite(answer, ending.text).then(onScored)}
        />
      )}
      {!answer.fork && Boolean(answer.dials.temperature) && own && (
        <Action name="Replay this seed" does="The same book, dials and seed" onClick={() => actions.repeat(answer)} />
      )}
      {children}
      {!imported && (
        <Action
          name="Its book"
          does="All that the model was sent for this answer"
          onClick={() => goTo("book", String(id))}
        />
      )}
      {isLast && (
        <Action
          name="Side by side"
          does="This question under several settings at once"
          onClick={() => goTo("compare")}
        />
      )}
      <Versions answers={answers} answer={answer} onShow={(version) => void actions.show(version.id, true)}>
        <Action name="Branches" does="Every answer of this conversation, as a tree" onClick={() => goTo("branches")} />
      </Versions>
    </div>
  );
}

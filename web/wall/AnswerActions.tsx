import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Versions } from "../answer/Versions";
import { IS_SITE } from "../api/isSite";
import type { Dials } from "../api/types";
import { addAnswer } from "../cases/actions";
import { sameDials } from "../dials/describe";
import { Popup } from "../shared/Popup";
import * as actions from "../state/actions";
import { type Answer, canRunAgain } from "../state/feed";
import { goTo, look } from "../state/looking";
import { useFeed, useModel } from "../state/server";
import { changeSetup, useSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { QuestionLink } from "./QuestionLink";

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

/** A client's stop strings and length belong to its own prompt, and tokens' numbers to the model that wrote it. */
function UseItsDials({ answer, own }: { answer: Answer; own: boolean }): ReactNode {
  const { defaults } = dialTable();
  const { missing_dials } = useModel().engine;
  const now = useSetup((setup) => setup.dials);
  const kept = [
    ...Object.keys(missing_dials),
    ...(answer.origin ? ["stop", "max_tokens"] : []),
    ...(own ? [] : ["logit_bias", "banned_tokens"]),
  ];
  const its = { ...defaults, ...answer.dials, ...Object.fromEntries(kept.map((name) => [name, now[name]])) } as Dials;
  if (sameDials(its, now)) return null;
  return (
    <Action
      name={t`Use its dials`}
      does={t`Sets the dials to those that wrote this answer`}
      onClick={() => changeSetup({ dials: its })}
    />
  );
}

interface Props {
  answer: Answer;
  /** The answer is part of a roleplay. */
  playing: boolean;
  onScored: () => void;
  /** Further acts for the menu. */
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
        name={playing ? t`Retry` : t`Ask again`}
        does={t`The same question, with the dials as they are now`}
        onClick={() => actions.askAgain(answer)}
      />
      {nextBest && (
        <Action
          name={t`Write on`}
          does={t`Takes the best guess that is not the end token`}
          onClick={() => actions.branch({ answer: id, position: answer.length - 1 }, { tokens: [nextBest.id] })}
        />
      )}
      {imported && ending?.text && (
        <Action
          name={t`Score with this model`}
          does={t`The loaded model gives its odds for each token of this text, as a branch beside it`}
          onClick={() => actions.rewrite(answer, ending.text).then(onScored)}
        />
      )}
      {!answer.fork && Boolean(answer.dials.temperature) && own && (
        <Action
          name={t`Replay this seed`}
          does={t`The same book, dials and seed`}
          onClick={() => actions.repeat(answer)}
        />
      )}
      <Popup name={t`More`} menu>
        {children}
        {!imported && <UseItsDials answer={answer} own={own} />}
        {isLast && (
          <Action
            name={t`Side by side`}
            does={t`This question under several settings at once`}
            onClick={() => goTo("compare")}
          />
        )}
        {ending && !playing && (
          <Action
            name={t`Add to cases`}
            does={t`A table that checks many questions under each version of a prompt`}
            onClick={() => addAnswer(answer)}
          />
        )}
        {!imported && (
          <Action
            name={t`What it was sent`}
            does={t`The book: all that the model read for this answer`}
            onClick={() => goTo("book", String(id))}
          />
        )}
        {model.chats && (
          <Action
            name={t`Whiteboard`}
            does={t`The facts that the model has noted`}
            onClick={() => look({ tab: "notes", picture: false })}
          />
        )}
        {IS_SITE && !playing && <QuestionLink answer={answer} />}
      </Popup>
      <Versions answers={answers} answer={answer} onShow={(version) => void actions.show(version.id, true)}>
        <Action
          name={t`Branches`}
          does={t`Every answer of this conversation, as a tree`}
          onClick={() => goTo("branches")}
        />
      </Versions>
    </div>
  );
}

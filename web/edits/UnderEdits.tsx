import "./edits.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { insideApi, type ModelEdits } from "../api/inside";
import { BothGuesses } from "../shared/BestGuesses";
import { Problem } from "../shared/Problem";
import * as actions from "../state/actions";
import { isUnmade, sameEdits, useVectors } from "../state/edits";
import type { Answer } from "../state/feed";
import { useWallFocus } from "../state/looking";
import { attempt } from "../state/problem";
import { fill, useFeed } from "../state/server";
import { useSetup } from "../state/setup";
import { experimentOf } from "../state/tree";
import type { Target } from "../state/useFocus";
import { NOTHING, useReply } from "../state/useReply";

/** The whole answer as the edited model writes it. The plain one stands beside it, in the chat. */
function Rewritten({ answer }: { answer: Answer }): ReactNode {
  const focus = useWallFocus();
  return (
    <>
      <AnswerText answer={answer} focus={focus} fill={fill} />
      <div className="row">
        <AnswerStatus answer={answer} readOnly />
        {answer.ending ? (
          <button onClick={() => void actions.show(answer.id)}>{t`Put it in the chat`}</button>
        ) : (
          <button onClick={() => void attempt(actions.finish(answer))}>{t`Stop writing`}</button>
        )}
      </div>
    </>
  );
}

interface Props {
  target: Target;
  edits: ModelEdits;
  name?: string;
}

/** What the model guesses and writes at the target under these edits, beside what it did. */
export function UnderEdits({ target, edits, name = t`With these edits` }: Props): ReactNode {
  const { of, answer, position } = target;
  const { reply: list } = useVectors();
  const kept = useSetup((setup) => setup.edits.steer);
  const isReady = edits.steer.every(
    ({ vector }) => kept.some((copy) => copy.vector === vector) || (list && !isUnmade(vector, list)),
  );
  const place = { answer, position };
  const guesses = useReply({ place, edits, isReady }, () =>
    isReady ? insideApi.edited(place, edits, false) : NOTHING,
  );
  const [tried] = experimentOf(
    useFeed((feed) => feed.answers),
    "edits",
  );
  const rewritten =
    tried?.parent === of.parent &&
    tried.question === of.question &&
    tried.seed === of.seed &&
    sameEdits(edits, tried.model.edits)
      ? tried
      : undefined;
  // The text waits until a dragged slider rests, so that the guesses keep up.
  const writes = isReady && !guesses.waiting && !rewritten;
  const wayOn = useReply(writes && { place, edits }, () => (writes ? insideApi.edited(place, edits, true) : NOTHING));
  if (!guesses.reply) return guesses.error ? <Problem>{guesses.error}</Problem> : <p aria-busy={isReady} />;
  const text = writes && !wayOn.waiting ? wayOn.reply?.text : undefined;
  return (
    <section className="under-edits" aria-label={name} aria-busy={guesses.waiting || wayOn.waiting}>
      <BothGuesses token={guesses.reply.token} names={[t`As it was`, name]} />
      {rewritten ? (
        <Rewritten answer={rewritten} />
      ) : (
        <div className="row">
          <p className="instead">
            <span className="quiet">{t`It would go on:`}</span>{" "}
            {text ? <q dir="auto">{text.trim()}</q> : text === "" ? t`with nothing` : "…"}
          </p>
          <button className="push" onClick={() => actions.repeatWith(of, edits)}>{t`Rewrite the whole answer`}</button>
        </div>
      )}
    </section>
  );
}

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { asWritten } from "../language/sentences";
import { Problem } from "../shared/Problem";
import { TextBox } from "../shared/TextBox";
import { once } from "../state/once";
import { useAttempt } from "../state/useAttempt";
import { explanationOf, keepExplanation } from "./homework";
import { endLesson, type Playing, predict, turnLesson } from "./player";
import { spokenSteps } from "./steps";

/** It stands in place of the whole view, since the prediction comes before the result. */
export function Predict({ playing: { lesson, at } }: { playing: Playing }): ReactNode {
  const [prediction, setPrediction] = useState("");
  const { attempt, error } = useAttempt();
  const spoken = spokenSteps(lesson);
  const number = spoken.indexOf(at) + 1;
  return (
    <main className="page">
      <form
        className="predict stack"
        onSubmit={(event) => {
          event.preventDefault();
          void once("predict", () => attempt(predict(prediction.trim())));
        }}
      >
        <p className="quiet" dir="auto">
          {asWritten(lesson.title)} · {t`${number} of ${spoken.length}`}
        </p>
        <h2 dir="auto">{asWritten(lesson.steps[at]?.predict ?? "")}</h2>
        <TextBox
          label={t`Your prediction. It goes into your report, and cannot be changed afterwards.`}
          value={prediction}
          onChange={setPrediction}
        />
        <Problem>{error}</Problem>
        <div className="row">
          <button type="button" disabled={number === 1} onClick={() => turnLesson(-1)}>{t`‹ Back`}</button>
          <button className="main" disabled={!prediction.trim()}>{t`Show the result`}</button>
          <button type="button" className="bare link small push" onClick={() => void endLesson()}>{t`Leave`}</button>
        </div>
      </form>
    </main>
  );
}

export function Explain({ playing }: { playing: Playing }): ReactNode {
  const [words, setWords] = useState(() => explanationOf(playing));
  const prediction = playing.done?.[playing.at + 1]?.prediction;
  const explain = playing.lesson.steps[playing.at]?.explain;
  return (
    <>
      {prediction && <p className="small" dir="auto">{t`You predicted: ${prediction}`}</p>}
      {explain && (
        <TextBox
          label={asWritten(explain)}
          value={words}
          onChange={(typed) => {
            setWords(typed);
            keepExplanation(playing, typed);
          }}
        />
      )}
    </>
  );
}

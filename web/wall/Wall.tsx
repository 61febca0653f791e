import "../shared/stage.css";
import "./presenting.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { roomApi } from "../api/room";
import { Fallback } from "../lessons/Fallback";
import { Predict } from "../lessons/Exercise";
import { awaitsPrediction } from "../lessons/homework";
import { LessonBar } from "../lessons/LessonBar";
import { fallbackOf, useLesson } from "../lessons/player";
import { QuestionFinder } from "../lessons/QuestionFinder";
import { Recorder } from "../lessons/Recorder";
import { usePointing } from "../lessons/usePointing";
import { useWordsOnPhones } from "../lessons/useWordsOnPhones";
import { useLeadPhones } from "../room/useLeadPhones";
import { useDrop } from "../shared/useDrop";
import { isOnStage } from "../state/looking";
import { useCountNextBook } from "../state/nextBook";
import { attempt } from "../state/problem";
import { useFollowRoom } from "../state/room";
import { useFeed } from "../state/server";
import { takeDropped } from "./drops";
import { Header } from "./Header";
import { usePresenterKeys } from "./presenting";
import { Stage } from "./Stage";
import { useIsFirstScreen, useViewName, VIEWS } from "./views";
import { FirstScreen } from "./Welcome";

/** These hooks stand apart, so that what they follow does not make the whole wall draw again. */
function Background(): null {
  useCountNextBook();
  useFollowRoom();
  useLeadPhones();
  useWordsOnPhones();
  usePointing();
  usePresenterKeys();
  return null;
}

function Blank(): ReactNode {
  return (
    useFeed((feed) => feed.blank) && (
      <button
        className="blank"
        aria-label={t`Show the wall again`}
        onClick={() => void attempt(roomApi.blank(false))}
      />
    )
  );
}

function CurrentView(): ReactNode {
  const name = useViewName();
  const since = useFeed((feed) => feed.since);
  const fallback = useLesson(fallbackOf);
  const predicting = useLesson(({ playing }) => (playing && awaitsPrediction(playing) ? playing : undefined));
  const first = useIsFirstScreen();
  const { Content } = VIEWS[name];
  if (predicting) return <Predict key={predicting.at} playing={predicting} />;
  if (first) return <FirstScreen />;
  if (fallback || !isOnStage(name)) {
    return (
      <>
        <LessonBar />
        {fallback ? <Fallback answer={fallback} /> : <Content />}
      </>
    );
  }
  return (
    <Stage view={name}>
      <Content key={since} />
    </Stage>
  );
}

/** The site has `notices` of its own. */
export function Wall({ notices }: { notices?: ReactNode }): ReactNode {
  const dragging = useDrop((files) => void takeDropped(files), false);
  return (
    <div className={dragging ? "wall dropping" : "wall"}>
      <Background />
      <Header>{notices}</Header>
      <Recorder />
      <Blank />
      <QuestionFinder />
      <CurrentView />
    </div>
  );
}

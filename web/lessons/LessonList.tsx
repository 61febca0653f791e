import "./lessons.css";

import { type ReactNode, useEffect } from "react";

import { lessonApi } from "../api/lessons";
import { useLink } from "../labs/useLink";
import { importFiles } from "../roleplay/imports";
import { FileButton } from "../shared/FileButton";
import { plural, shortName } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { Problem } from "../shared/Problem";
import { IS_SITE } from "../site/isSite";
import { LessonLink } from "../site/ShareLinks";
import { useLessonList } from "../state/lists";
import { goTo } from "../state/looking";
import { useModel } from "../state/server";
import { startLesson } from "./player";
import { startRecording } from "./recording";
import { modelsOf } from "./steps";

function make(title: string): void {
  startRecording(title);
  goTo("chat");
}

export function LessonList(): ReactNode {
  const model = useModel();
  const { reply, error, attempt, reload } = useLessonList();
  useLink("lessons", {});
  // The files in the folder may have been edited since the last visit.
  useEffect(() => void reload(), [reload]);

  return (
    <>
      <div className="row">
        <h2>Lessons</h2>
        <span className="push" />
        <LineForm label="A new lesson's title" button="Make it on the wall" onSubmit={make} />
        <FileButton onFile={(file) => importFiles([file])}>Add a lesson file</FileButton>
      </div>
      <p>
        Each one drives the real wall, a step for each click of a clicker, and tells you what really happened. Your own
        chat and set-up come back afterwards.
      </p>
      <Problem>{error}</Problem>
      {reply?.problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <ol className="lesson-list">
        {reply?.lessons.map((lesson) => {
          const { name, title, about, steps, own, built_in } = lesson;
          const unfit = lesson.needs_chat && !model.chats;
          return (
            <li key={name} className="card">
              <h3 dir="auto">{title}</h3>
              <p dir="auto">
                {about}{" "}
                {modelsOf(lesson).length > 0 && (
                  <span className="small">
                    It also runs {modelsOf(lesson).map(shortName).join(" and ")}, and downloads what is missing.
                  </span>
                )}
              </p>
              <div className="row">
                <button
                  className="main"
                  aria-label={`Start ${title}`}
                  disabled={unfit}
                  onClick={() => startLesson(lesson)}
                >
                  Start
                </button>
                <span className="small">{unfit ? "It needs a chat model." : plural(steps.length, "step")}</span>
                <button className="push bare link small" onClick={() => void attempt(lessonApi.download(name))}>
                  Download to edit
                </button>
                {IS_SITE && <LessonLink name={name} version={lesson} />}
                {own && (
                  <button
                    className="bare link small"
                    onClick={() => confirm(`Delete your file for “${title}”?`) && void attempt(lessonApi.remove(name))}
                  >
                    {built_in ? "Undo your changes" : "Delete"}
                  </button>
                )}
              </div>
            </li>
          );
        })}
      </ol>
      {reply && !IS_SITE && <p className="small">Your own lessons are the files in {reply.folder}.</p>}
    </>
  );
}

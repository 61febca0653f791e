import "./lessons.css";

import type { ReactNode } from "react";

import { IS_SITE } from "../api/isSite";
import { type Lesson, lessonApi } from "../api/lessons";
import { fetchNow } from "../api/transport";
import { importFiles } from "../roleplay/imports";
import { FileButton } from "../shared/FileButton";
import { plural, shortName } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { LinkContents } from "../shared/LinkContents";
import { Popup } from "../shared/Popup";
import { Problem } from "../shared/Problem";
import { lessonFields, linkTo } from "../state/links";
import { useList } from "../state/lists";
import { goTo } from "../state/looking";
import { useModel } from "../state/server";
import { useReply } from "../state/useReply";
import { startLesson } from "./player";
import { startRecording } from "./recording";
import { modelsOf, spokenSteps } from "./steps";

function make(title: string): void {
  startRecording(title);
  goTo("chat");
}

function LessonLink({ lesson }: { lesson: Lesson }): ReactNode {
  const { reply, error } = useReply(lesson, ({ name }) => ({
    queryKey: ["link"],
    queryFn: async () => linkTo(lessonFields(JSON.stringify(await fetchNow(lessonApi.file(name))))),
  }));
  const holds = ["The whole lesson: its words, its questions, the speaker's notes and any stored answers"];
  return reply ? <LinkContents link={reply} holds={holds} /> : <Problem>{error}</Problem>;
}

export function LessonList(): ReactNode {
  const model = useModel();
  const { reply, error, attempt } = useList(lessonApi.list());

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
          const { name, title, about, own, built_in } = lesson;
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
                <span className="small">
                  {unfit ? "It needs a chat model." : plural(spokenSteps(lesson).length, "step")}
                </span>
                <button className="push bare link small" onClick={() => void attempt(lessonApi.download(name))}>
                  Download
                </button>
                {IS_SITE && (
                  <Popup name="Copy a link" className="bare link small">
                    <LessonLink lesson={lesson} />
                  </Popup>
                )}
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

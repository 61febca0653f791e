import "./lessons.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { IS_SITE } from "../api/isSite";
import { type Lesson, lessonApi } from "../api/lessons";
import { fetchNow } from "../api/transport";
import { asWritten } from "../language/sentences";
import { importFiles } from "../roleplay/imports";
import { FileButton } from "../shared/FileButton";
import { listed, plural, shortName } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { LinkContents } from "../shared/LinkContents";
import { Popup } from "../shared/Popup";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { lessonFields, linkTo } from "../state/links";
import { useList } from "../state/lists";
import { goTo } from "../state/looking";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import { useReply } from "../state/useReply";
import { kindOf } from "./homework";
import { startLesson } from "./player";
import { startRecording } from "./recording";
import { modelsOf, spokenSteps } from "./steps";

const KINDS = [
  ["", t`Lessons`],
  ["questions", t`The room's questions`],
  ["homework", t`Homework`],
] as const;
const ABOUT = {
  "": t`Each one drives the real wall, a step for each click of a clicker, and tells you what really happened. Your own chat and set-up come back afterwards.`,
  questions: t`In the middle of a talk, press / and type a word of the question. Afterwards the talk goes on at the same step.`,
  homework: t`Students predict, run and explain, and save a report. Drop a class's reports on this page to get a table.`,
};

function make(title: string): void {
  startRecording(title);
  goTo("chat");
}

function LessonLink({ lesson }: { lesson: Lesson }): ReactNode {
  const { reply, error } = useReply(lesson, ({ name }) => ({
    queryKey: ["link"],
    queryFn: async () => linkTo(lessonFields(JSON.stringify(await fetchNow(lessonApi.file(name))))),
  }));
  const holds = [t`The whole lesson: its words, its questions, the speaker's notes and any stored answers`];
  return reply ? <LinkContents link={reply} holds={holds} /> : <Problem>{error}</Problem>;
}

export function LessonList(): ReactNode {
  const model = useModel();
  const { reply, error, attempt } = useList(lessonApi.list());
  const [chosen, setKind] = useDetail("lessons");
  const [kind] = KINDS.find(([name]) => name === chosen) ?? KINDS[0];

  return (
    <>
      <div className="row">
        <Segments label={t`Kind of lesson`} options={KINDS} value={kind} onChange={setKind} />
        <span className="push" />
        <LineForm label={t`A new lesson's title`} button={t`Make it on the wall`} onSubmit={make} />
        <FileButton onFile={(file) => importFiles([file])}>{t`Add a lesson file`}</FileButton>
      </div>
      <p>{ABOUT[kind]}</p>
      <Problem>{error}</Problem>
      {reply?.problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <ol className="lesson-list">
        {reply?.lessons
          .filter((lesson) => kindOf(lesson) === kind)
          .map((lesson) => {
            const { name, own, built_in } = lesson;
            const [title, about] = [asWritten(lesson.title), asWritten(lesson.about)];
            const unfit = lesson.needs_chat && !model.chats;
            return (
              <li key={name} className="card">
                <h3 dir="auto">{title}</h3>
                <p dir="auto">
                  {about}{" "}
                  {modelsOf(lesson).length > 0 && (
                    <span className="small">{t`It also runs ${listed(modelsOf(lesson).map(shortName))}, and downloads what is missing.`}</span>
                  )}
                </p>
                <div className="row">
                  <button
                    className="main"
                    aria-label={t`Start ${title}`}
                    disabled={unfit}
                    onClick={() => startLesson(lesson)}
                  >{t`Start`}</button>
                  <span className="small">
                    {unfit ? t`It needs a chat model.` : plural(spokenSteps(lesson).length, "step")}
                  </span>
                  <button
                    className="push bare link small"
                    onClick={() => void attempt(lessonApi.download(name))}
                  >{t`Download`}</button>
                  {IS_SITE && (
                    <Popup name={t`Copy a link`} className="bare link small">
                      <LessonLink lesson={lesson} />
                    </Popup>
                  )}
                  {own && (
                    <button
                      className="bare link small"
                      onClick={() =>
                        confirm(t`Delete your file for “${title}”?`) && void attempt(lessonApi.remove(name))
                      }
                    >
                      {built_in ? t`Undo your changes` : t`Delete`}
                    </button>
                  )}
                </div>
              </li>
            );
          })}
      </ol>
      {reply && !IS_SITE && <p className="small">{t`Your own lessons are the files in ${reply.folder}.`}</p>}
    </>
  );
}

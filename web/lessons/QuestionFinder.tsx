import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { type Lesson, lessonApi } from "../api/lessons";
import { asWritten } from "../language/sentences";
import { Problem } from "../shared/Problem";
import { useList } from "../state/lists";
import { demonstrationsAsTyped, useFinder } from "../state/questions";
import { useModel } from "../state/server";
import { startDetour } from "./player";

const shut = (): void => useFinder.setState({ typed: undefined });
const showAsModal = (dialog: HTMLDialogElement | null): void => void (dialog?.open || dialog?.showModal());

function Finder({ typed }: { typed: string }): ReactNode {
  const { chats } = useModel();
  const { reply, error } = useList(lessonApi.list());
  const found = demonstrationsAsTyped(reply?.lessons ?? [], typed).filter(({ needs_chat }) => chats || !needs_chat);
  const start = (lesson: Lesson | undefined): void => {
    if (!lesson) return;
    shut();
    startDetour(lesson);
  };
  return (
    <dialog
      ref={showAsModal}
      className="question-finder"
      aria-label={t`The room's questions`}
      aria-busy={!reply && !error}
      onCancel={shut}
      onClose={shut}
    >
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          start(found[0]);
        }}
      >
        <input
          aria-label={t`A word of the question`}
          placeholder={t`A word of the question`}
          dir="auto"
          value={typed}
          onChange={({ target }) => useFinder.setState({ typed: target.value })}
        />
        <button type="button" className="plain" onClick={shut}>{t`Close`}</button>
      </form>
      <Problem>{error}</Problem>
      <ul>
        {found.map((lesson) => (
          <li key={lesson.name}>
            <button className="plain" dir="auto" onClick={() => start(lesson)}>
              {asWritten(lesson.title)}
            </button>
          </li>
        ))}
      </ul>
      {reply && found.length === 0 && <p className="quiet">{t`No demonstration has that word.`}</p>}
    </dialog>
  );
}

/** Finds a short demonstration in the middle of a talk. Afterwards the talk goes on at the same step. */
export function QuestionFinder(): ReactNode {
  const typed = useFinder((finder) => finder.typed);
  return typed !== undefined && <Finder typed={typed} />;
}

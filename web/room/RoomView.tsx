import "./room.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";

import { type Lesson, lessonApi } from "../api/lessons";
import { roomApi } from "../api/room";
import { asWritten } from "../language/sentences";
import { plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import * as actions from "../state/actions";
import { useList } from "../state/lists";
import { goTo } from "../state/looking";
import { once } from "../state/once";
import { useProblem } from "../state/problem";
import { demonstrationsFor } from "../state/questions";
import { actOnRoom, useRoom } from "../state/room";
import { OwnWalls } from "./OwnWalls";
import { QrCode } from "./QrCode";

const dismiss = (id: number | null): void => actOnRoom(`dismiss ${id}`, () => roomApi.dismiss(id));

async function putToModel(id: number, text: string): Promise<void> {
  if ((await actions.ask(text)) === undefined) return;
  dismiss(id);
  goTo("chat");
}

/** The way in for the room, and what it has sent. Questions stay folded, since this may be on the projector. */
export function RoomView({ demonstrate }: { demonstrate: (lesson: Lesson) => void }): ReactNode {
  const lessons = useList(lessonApi.list()).reply?.lessons ?? [];
  const link = useRoom((room) => room.link) ?? "";
  const problem = useProblem();
  const viewers = useRoom((room) => room.viewers);
  const questions = useRoom((room) => room.questions);
  const [reading, setReading] = useState(false);

  return (
    <main className="room">
      <section className="invitation" aria-label={t`The room's link`}>
        <h2>{t`Follow on your phone`}</h2>
        <QrCode link={link} />
        <p className="room-link">{link}</p>
      </section>
      <section className="from-the-room" aria-label={t`From the room`}>
        <h2>{t`${plural(viewers, "phone")} following`}</h2>
        <p className="quiet">
          <Trans>
            They see each answer and its guesses, and nothing else. <kbd>B</kbd> blanks the wall and every phone. Pause
            an answer to let them vote on its next token.
          </Trans>
        </p>
        <OwnWalls />
        <div className="row">
          <button aria-expanded={reading} onClick={() => setReading(!reading)}>
            {questions.length === 0 && !reading
              ? t`Show questions as they come`
              : reading
                ? t`Hide ${plural(questions.length, "question")}`
                : t`Show ${plural(questions.length, "question")}`}
          </button>
          {reading && questions.length > 0 && <button onClick={() => dismiss(null)}>{t`Dismiss all`}</button>}
          <button
            className="plain push"
            onClick={() =>
              confirm(t`Turn every phone out, and make a new link?`) && actOnRoom("revoke", roomApi.revoke)
            }
          >{t`Revoke the link`}</button>
        </div>
        <Problem>{problem}</Problem>
        <ul className="scrolls">
          {reading &&
            questions.map(({ id, text }) => (
              <li key={id} className="row sent-in">
                <span dir="auto">{text}</span>
                {demonstrationsFor(lessons, text)
                  .slice(0, 1)
                  .map((lesson) => (
                    <button
                      key={lesson.name}
                      className="main"
                      onClick={() => {
                        demonstrate(lesson);
                        dismiss(id);
                      }}
                    >{t`Show: ${asWritten(lesson.title)}`}</button>
                  ))}
                <button
                  onClick={() => void once("ask a viewer's question", () => putToModel(id, text))}
                >{t`Ask this`}</button>
                <button onClick={() => dismiss(id)}>{t`Dismiss`}</button>
              </li>
            ))}
        </ul>
      </section>
    </main>
  );
}

import "./room.css";

import { type ReactNode, useState } from "react";

import { roomApi } from "../api/room";
import { plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import * as actions from "../state/actions";
import { goTo } from "../state/looking";
import { once } from "../state/once";
import { useProblem } from "../state/problem";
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
export function RoomView(): ReactNode {
  const link = useRoom((room) => room.link) ?? "";
  const problem = useProblem();
  const viewers = useRoom((room) => room.viewers);
  const questions = useRoom((room) => room.questions);
  const [reading, setReading] = useState(false);

  return (
    <main className="room">
      <section className="invitation" aria-label="The room's link">
        <h2>Follow on your phone</h2>
        <QrCode link={link} />
        <p className="room-link">{link}</p>
      </section>
      <section className="from-the-room" aria-label="From the room">
        <h2>{plural(viewers, "phone")} following</h2>
        <p className="quiet">
          They see each answer and its guesses, and nothing else. <kbd>B</kbd> blanks the wall and every phone. Pause an
          answer to let them vote on its next token.
        </p>
        <OwnWalls />
        <div className="row">
          <button aria-expanded={reading} onClick={() => setReading(!reading)}>
            {questions.length === 0 && !reading
              ? "Show questions as they come"
              : `${reading ? "Hide" : "Show"} ${plural(questions.length, "question")}`}
          </button>
          {reading && questions.length > 0 && <button onClick={() => dismiss(null)}>Dismiss all</button>}
          <button
            className="plain push"
            onClick={() => confirm("Turn every phone out, and make a new link?") && actOnRoom("revoke", roomApi.revoke)}
          >
            Revoke the link
          </button>
        </div>
        <Problem>{problem}</Problem>
        <ul className="scrolls">
          {reading &&
            questions.map(({ id, text }) => (
              <li key={id} className="row sent-in">
                <span dir="auto">{text}</span>
                <button onClick={() => void once("ask a viewer's question", () => putToModel(id, text))}>
                  Ask this
                </button>
                <button onClick={() => dismiss(id)}>Dismiss</button>
              </li>
            ))}
        </ul>
      </section>
    </main>
  );
}

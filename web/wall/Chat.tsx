import type { ReactNode } from "react";

import { Thread } from "../answer/Thread";
import { PlayBar } from "../roleplay/PlayBar";
import { Prose } from "../roleplay/Prose";
import { Term } from "../shared/Term";
import { useWall } from "../state/context";
import { useNextBook } from "../state/NextBook";
import { pathTo } from "../state/tree";
import { Exchange } from "./Exchange";
import { Welcome } from "./Welcome";

export function Chat({ onDiagnose }: { onDiagnose: () => void }): ReactNode {
  const { feed, model, choices, focus } = useWall();
  const { count, current, planning, fromClient } = useNextBook();
  const path = pathTo(feed.answers, focus.last);
  // Grey is what the next book lacks. While an answer is being written, it is what that one's book lacks.
  const counted = current && !planning && !fromClient && focus.last?.ending && !count?.problem ? count : undefined;
  const dropped = counted?.dropped_messages ?? focus.last?.dropped.messages ?? 0;
  const { play, parts } = choices.book;
  const ofClient = focus.last?.origin?.from === "client";
  const greeting =
    model.chats &&
    !ofClient &&
    (play ? count?.parts.find(({ kind }) => kind === "greeting")?.text : parts.greeting.text);

  return (
    <>
      {ofClient || (model.chats && play) ? (
        <PlayBar onDiagnose={onDiagnose} />
      ) : model.chats ? (
        <SystemPrompt />
      ) : (
        <p className="quiet">This is a base model: it does not chat. It continues each text that you give it.</p>
      )}
      <Thread
        path={path}
        held={focus.pinned !== undefined}
        wanted={focus.wanted}
        exchange={(answer, turn) => <Exchange key={turn} answer={answer} dropped={2 * turn < dropped} />}
      >
        {greeting && (
          <p className="greeting" dir="auto">
            <span className="small">{parts.greeting.text ? "The greeting that you wrote" : "The card's greeting"}</span>
            <Prose text={greeting} />
          </p>
        )}
        {path.length === 0 && !greeting && !play?.character && <Welcome />}
      </Thread>
    </>
  );
}

function SystemPrompt(): ReactNode {
  const { model, choices, choose } = useWall();
  return (
    <div className="system row small">
      <Term means="Standing instructions that go to the model in front of every question. Edit them, or empty them.">
        System prompt
      </Term>
      <input
        aria-label="System prompt"
        placeholder="None of ours. The model's template may add its own."
        dir="auto"
        value={choices.system}
        onChange={(event) => choose({ system: event.target.value })}
      />
      {model.thinks && (
        <label className="row">
          <input
            type="checkbox"
            checked={choices.thinking}
            onChange={(event) => choose({ thinking: event.target.checked })}
          />
          Think first
        </label>
      )}
    </div>
  );
}

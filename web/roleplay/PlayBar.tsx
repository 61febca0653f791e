import "./roleplay.css";

import type { ReactNode } from "react";

import { plural } from "../shared/format";
import { Segments } from "../shared/Segments";
import { useWall } from "../state/context";
import { Portrait } from "./Portrait";
import { usePlay } from "./usePlay";

const READINGS = [
  [true, "Prose"],
  [false, "Tokens"],
] as const;

/** Above a chat that has a character, or that a client is sending. */
export function PlayBar({ onDiagnose }: { onDiagnose: () => void }): ReactNode {
  const { choices, choose, focus } = useWall();
  const { play, character, change, stop } = usePlay();
  const fromClient = focus.last?.origin?.from === "client";
  const greetings = character?.greetings ?? 0;
  return (
    <div className="play-bar row">
      {character && !fromClient && <Portrait character={character} />}
      <b dir="auto">{fromClient ? "From your client" : (character?.name ?? "No character")}</b>
      {!fromClient && (
        <span className="small">
          with <bdi>{play.user}</bdi>
          {play.lorebooks.length > 0 && `, and ${plural(play.lorebooks.length, "lorebook")}`}
        </span>
      )}
      {!focus.last && greetings > 1 && (
        <button onClick={() => change({ greeting: (play.greeting + 1) % greetings })}>
          Greeting {play.greeting + 1} of {greetings} ›
        </button>
      )}
      <span className="push" />
      <Segments
        label="How to show answers"
        options={READINGS}
        value={choices.reading}
        onChange={(reading) => choose({ reading })}
      />
      <button disabled={!focus.last} onClick={onDiagnose}>
        Diagnose
      </button>
      {!fromClient && <button onClick={stop}>Stop playing</button>}
    </div>
  );
}

import "./roleplay.css";

import type { ReactNode } from "react";

import { plural } from "../shared/format";
import { Segments } from "../shared/Segments";
import { goTo } from "../state/looking";
import { useShown } from "../state/server";
import { changeSetup, useSetup } from "../state/setup";
import { useDiagnosis } from "./diagnosis/useDiagnosis";
import { Portrait } from "./Portrait";
import { usePlay } from "./usePlay";

const READINGS = [
  [true, "Prose"],
  [false, "Tokens"],
] as const;

/** Above a chat that has a character, or that a client is sending. */
export function PlayBar(): ReactNode {
  const { run } = useDiagnosis();
  const reading = useSetup((setup) => setup.reading);
  const last = useShown();
  const { play, character, change, stop } = usePlay();
  const fromClient = last?.origin?.from === "client";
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
      {!last && greetings > 1 && (
        <button onClick={() => change({ greeting: (play.greeting + 1) % greetings })}>
          Greeting {play.greeting + 1} of {greetings} ›
        </button>
      )}
      <span className="push" />
      <Segments
        label="How to show answers"
        options={READINGS}
        value={reading}
        onChange={(prose) => changeSetup({ reading: prose })}
      />
      <button
        disabled={!last}
        onClick={() => {
          goTo("roleplay", "diagnosis");
          run();
        }}
      >
        Diagnose
      </button>
      {!fromClient && <button onClick={stop}>Stop playing</button>}
    </div>
  );
}

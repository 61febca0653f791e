import "./roleplay.css";

import type { ReactNode } from "react";

import { plural } from "../shared/format";
import { Segments } from "../shared/Segments";
import { goTo } from "../state/looking";
import { useShown } from "../state/server";
import { changeSetup, useSetup } from "../state/setup";
import { diagnose } from "./diagnosis/diagnosis";
import { Portrait } from "./Portrait";
import { changePlay, stopPlaying, useCharacter, usePlay } from "./usePlay";

const READINGS = [
  [true, "Prose"],
  [false, "Tokens"],
] as const;

/** The bar above a chat that has a character, or that a client is sending. */
export function PlayBar(): ReactNode {
  const reading = useSetup((setup) => setup.reading);
  const last = useShown();
  const play = usePlay();
  const character = useCharacter();
  const missing = useSetup((setup) => setup.missing_files.find(({ id }) => id === play.character));
  const name = character?.name ?? (missing ? `${missing.name} (no longer here)` : play.character ? "" : "No character");
  const fromClient = last?.origin?.from === "client";
  const greetings = character?.greetings ?? 0;
  return (
    <div className="play-bar row">
      {character && !fromClient && <Portrait character={character} />}
      <b dir="auto">{fromClient ? "From your client" : name}</b>
      {!fromClient && (
        <span className="small">
          with <bdi>{play.user}</bdi>
          {play.lorebooks.length > 0 && `, and ${plural(play.lorebooks.length, "lorebook")}`}
        </span>
      )}
      {!last && greetings > 1 && (
        <button onClick={() => changePlay({ greeting: (play.greeting + 1) % greetings })}>
          Greeting {play.greeting + 1} of {greetings} ›
        </button>
      )}
      <span className="push" />
      {last && (
        <>
          <Segments
            label="How to show answers"
            options={READINGS}
            value={reading}
            onChange={(prose) => changeSetup({ reading: prose })}
          />
          <button
            className="plain"
            onClick={() => {
              goTo("roleplay", "diagnosis");
              diagnose();
            }}
          >
            Diagnose
          </button>
        </>
      )}
      {!fromClient && (
        <button
          className="plain"
          title="Starts a plain chat. This one stays under Saved"
          onClick={() => void stopPlaying()}
        >
          Stop playing
        </button>
      )}
    </div>
  );
}

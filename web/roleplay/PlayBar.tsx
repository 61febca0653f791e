import "./roleplay.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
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
  [true, t`Prose`],
  [false, t`Tokens`],
] as const;

/** The bar above a chat that has a character, or that a client is sending. */
export function PlayBar(): ReactNode {
  const reading = useSetup((setup) => setup.reading);
  const last = useShown();
  const play = usePlay();
  const character = useCharacter();
  const missing = useSetup((setup) => setup.missing_files.find(({ id }) => id === play.character));
  const name =
    character?.name ?? (missing ? t`${missing.name} (no longer here)` : play.character ? "" : t`No character`);
  const fromClient = last?.origin?.from === "client";
  const greetings = character?.greetings ?? 0;
  return (
    <div className="play-bar row">
      {character && !fromClient && <Portrait character={character} />}
      <b dir="auto">{fromClient ? t`From your client` : name}</b>
      {!fromClient && (
        <span className="small">
          <Trans>
            with <bdi>{play.user}</bdi>
          </Trans>
          {play.lorebooks.length > 0 && t`, and ${plural(play.lorebooks.length, "lorebook")}`}
        </span>
      )}
      {!last && greetings > 1 && (
        <button
          onClick={() => changePlay({ greeting: (play.greeting + 1) % greetings })}
        >{t`Greeting ${play.greeting + 1} of ${greetings} ›`}</button>
      )}
      <span className="push" />
      {last && (
        <>
          <Segments
            label={t`How to show answers`}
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
          >{t`Diagnose`}</button>
        </>
      )}
      {!fromClient && (
        <button
          className="plain"
          title={t`Starts a plain chat. This one stays under Saved`}
          onClick={() => void stopPlaying()}
        >{t`Stop playing`}</button>
      )}
    </div>
  );
}

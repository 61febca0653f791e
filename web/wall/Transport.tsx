import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { roomApi } from "../api/room";
import type { Pace } from "../api/types";
import { Popup } from "../shared/Popup";
import type { Answer } from "../state/feed";
import { look, useAnswerInHand } from "../state/looking";
import { once } from "../state/once";
import { SLOW_MOTION_MS, usePace } from "../state/pace";
import { attempt } from "../state/problem";
import { refreshRoom, useRoom } from "../state/room";
import { useFeed, useModel } from "../state/server";
import { pathTo } from "../state/tree";

/** Pause, step, stop and slow motion, for `answers` or else for those in the chat. */
export function Transport({ answers }: { answers?: (Answer | undefined)[] }): ReactNode {
  const { engine } = useModel();
  const all = useFeed((feed) => feed.answers);
  const last = useAnswerInHand();
  const mayVote = useRoom((room) => room.link !== null) && engine.odds && engine.goes_on && !answers;
  const slow = usePace((pace) => pace.slow);
  const startPaused = usePace((pace) => pace.startPaused);
  const live = (answers ?? pathTo(all, last)).flatMap((answer) => (answer && !answer.ending ? [answer] : []));
  const idle = live.length === 0;
  const paused = live.every((answer) => answer.pace.paused);

  const each = (act: (answer: Answer) => Promise<unknown>): Promise<unknown> => attempt(Promise.all(live.map(act)));
  const setPace = (change: Partial<Pace>): void =>
    void each((answer) => api.setPace(answer.id, { ...answer.pace, ...change }));
  const step = (): void => {
    look({ pinned: undefined, hovered: undefined });
    void each(({ id }) => api.step(id));
  };

  const slowMotion = (
    <button
      className="plain push"
      aria-pressed={slow}
      onClick={() => {
        usePace.setState({ slow: !slow });
        setPace({ delay_ms: slow ? 0 : SLOW_MOTION_MS });
      }}
    >{t`Slow motion`}</button>
  );
  if (idle) {
    return (
      <div className="transport row" role="group" aria-label={t`Pace`}>
        <Popup name={t`Pace: ${startPaused ? t`starts paused` : slow ? t`slow motion` : t`full speed`}`} menu>
          <button
            className="plain"
            aria-pressed={startPaused}
            onClick={() => usePace.setState({ startPaused: !startPaused })}
          >{t`Start paused`}</button>
          {slowMotion}
        </Popup>
      </div>
    );
  }

  return (
    <div className="transport row" role="group" aria-label={t`Pace`}>
      <button className="pause" aria-pressed={paused} onClick={() => setPace({ paused: !paused })}>
        {paused ? t`Go on` : t`Pause`}
      </button>
      <button onClick={step}>{t`Step`}</button>
      <button onClick={() => void each(({ id }) => api.stop(id))}>{t`Stop`}</button>
      {paused && mayVote && (
        <button
          onClick={() => void once("open a vote", () => each(({ id }) => roomApi.openVote(id).then(refreshRoom)))}
        >{t`Vote`}</button>
      )}
      {slowMotion}
    </div>
  );
}

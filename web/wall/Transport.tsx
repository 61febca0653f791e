import type { ReactNode } from "react";

import { api } from "../api/client";
import { roomApi } from "../api/room";
import type { Pace } from "../api/types";
import type { Answer } from "../state/feed";
import { useWall } from "../state/context";
import { pathTo } from "../state/tree";
import { SLOW_MOTION_MS } from "../state/useActions";

/** Stop, pause, step and slow motion, for `answers` or else for those on the wall. */
export function Transport({ answers }: { answers: (Answer | undefined)[] | undefined }): ReactNode {
  const { feed, model, room, choices, choose, focus, actions } = useWall();
  const live = (answers ?? pathTo(feed.answers, focus.last)).flatMap((answer) =>
    answer && !answer.ending ? [answer] : [],
  );
  const idle = live.length === 0;
  const paused = idle ? choices.startPaused : live.every((answer) => answer.pace.paused);

  const each = (act: (answer: Answer) => Promise<unknown>): void => void actions.attempt(Promise.all(live.map(act)));
  const setPace = (change: Partial<Pace>): void =>
    each((answer) => api.setPace(answer.id, { ...answer.pace, ...change }));

  return (
    <div className="transport row" role="group" aria-label="Pace">
      <button
        className="pause"
        aria-pressed={paused}
        onClick={() => (idle ? choose({ startPaused: !paused }) : setPace({ paused: !paused }))}
      >
        {idle ? "Start paused" : paused ? "Go on" : "Pause"}
      </button>
      <button
        disabled={idle}
        onClick={() => {
          focus.look({ pinned: undefined });
          each((answer) => api.step(answer.id));
        }}
      >
        Step
      </button>
      <button disabled={idle} onClick={() => each((answer) => api.stop(answer.id))}>
        Stop
      </button>
      <button
        aria-pressed={choices.slow}
        onClick={() => {
          choose({ slow: !choices.slow });
          setPace({ delay_ms: choices.slow ? 0 : SLOW_MOTION_MS });
        }}
      >
        Slow motion
      </button>
      {room.link && model.engine.odds && model.engine.goes_on && (
        <button
          disabled={idle || !paused}
          title="Pause first"
          onClick={() => each(({ id }) => roomApi.openVote(id).then(room.refresh))}
        >
          Vote
        </button>
      )}
    </div>
  );
}

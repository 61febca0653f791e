import type { ReactNode } from "react";

import { api } from "../api/client";
import { roomApi } from "../api/room";
import type { Pace } from "../api/types";
import type { Answer } from "../state/feed";
import { look } from "../state/looking";
import { SLOW_MOTION_MS, usePace } from "../state/pace";
import { attempt } from "../state/problem";
import { refreshRoom, useRoom } from "../state/room";
import { useFeed, useModel, useShown } from "../state/server";
import { pathTo } from "../state/tree";

/** Stop, pause, step and slow motion, for `answers` or else for those on the wall. */
export function Transport({ answers }: { answers: (Answer | undefined)[] | undefined }): ReactNode {
  const model = useModel();
  const all = useFeed((feed) => feed.answers);
  const link = useRoom((room) => room.link);
  const last = useShown();
  const slow = usePace((pace) => pace.slow);
  const startPaused = usePace((pace) => pace.startPaused);
  const live = (answers ?? pathTo(all, last)).flatMap((answer) => (answer && !answer.ending ? [answer] : []));
  const idle = live.length === 0;
  const paused = idle ? startPaused : live.every((answer) => answer.pace.paused);

  const each = (act: (answer: Answer) => Promise<unknown>): void => void attempt(Promise.all(live.map(act)));
  const setPace = (change: Partial<Pace>): void =>
    each((answer) => api.setPace(answer.id, { ...answer.pace, ...change }));

  return (
    <div className="transport row" role="group" aria-label="Pace">
      <button
        className="pause"
        aria-pressed={paused}
        onClick={() => (idle ? usePace.setState({ startPaused: !paused }) : setPace({ paused: !paused }))}
      >
        {idle ? "Start paused" : paused ? "Go on" : "Pause"}
      </button>
      <button
        disabled={idle}
        onClick={() => {
          look({ pinned: undefined });
          each((answer) => api.step(answer.id));
        }}
      >
        Step
      </button>
      <button disabled={idle} onClick={() => each((answer) => api.stop(answer.id))}>
        Stop
      </button>
      <button
        aria-pressed={slow}
        onClick={() => {
          usePace.setState({ slow: !slow });
          setPace({ delay_ms: slow ? 0 : SLOW_MOTION_MS });
        }}
      >
        Slow motion
      </button>
      {link && model.engine.odds && model.engine.goes_on && (
        <button
          disabled={idle || !paused}
          title="Pause first"
          onClick={() => each(({ id }) => roomApi.openVote(id).then(refreshRoom))}
        >
          Vote
        </button>
      )}
    </div>
  );
}

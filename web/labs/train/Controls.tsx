import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { api } from "../../api/client";
import { trainingApi, type TrainRequest } from "../../api/training";
import { loadModel } from "../../state/loadModel";
import { once } from "../../state/once";
import { Problem } from "../../shared/Problem";
import { mayLeave } from "../../state/actions";
import { goTo } from "../../state/looking";
import { useAttempt } from "../../state/useAttempt";
import { STAGES } from "./SlowStep";
import { type Chosen, STEPS } from "./useTraining";

/** The tiny model could make nothing of the chat so far, so it gets a new conversation. */
async function openOnTheWall(request: TrainRequest): Promise<void> {
  if (!mayLeave()) return;
  const { folder } = await trainingApi.save(request);
  await loadModel(folder, "full");
  await api.clear();
  goTo("chat");
}

/** Play, pause, go to any moment, or take one step slowly. */
export function Controls({ state, set, request, last }: Chosen & { request: TrainRequest; last: number }): ReactNode {
  const { step, to, slow } = state;
  const { attempt, error } = useAttempt();
  const playing = step < to;
  const [name, run] =
    step >= last
      ? [t`Train again`, { step: 0, to: STEPS }]
      : [
          step === STEPS ? t`Teach it to answer` : step === 0 ? t`Train` : t`Go on`,
          { to: step < STEPS ? STEPS : last },
        ];
  const midway = slow > 0 && slow < STAGES;
  return (
    <div className="row training-controls">
      <button
        className="main"
        onClick={() => void once("train", () => Promise.resolve(set(playing ? { to: step } : { ...run, slow: 0 })))}
      >
        {playing ? t`Pause` : name}
      </button>
      <button
        disabled={step >= last && !midway}
        onClick={() => set(midway ? { slow: slow + 1 } : { step: step + 1, to: 0, slow: 1 })}
      >
        {midway ? t`Next part ›` : t`One step, slowly`}
      </button>
      <input
        type="range"
        aria-label={t`The step`}
        max={last}
        value={step}
        onChange={(event) => set({ step: event.target.valueAsNumber, to: 0, slow: 0 })}
      />
      <span className="step-number">
        <Trans>
          Step <b>{step}</b>
        </Trans>
      </span>
      <button
        disabled={playing}
        onClick={() => void once("open it", () => attempt(openOnTheWall(request)))}
      >{t`Open it on the wall`}</button>
      <Problem>{error}</Problem>
    </div>
  );
}

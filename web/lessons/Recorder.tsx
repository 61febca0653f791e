import "./lessons.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { LineForm } from "../shared/LineForm";
import { plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import { useAttempt } from "../state/useAttempt";
import { useLesson } from "./player";
import { addStep, stopRecording, useRecording } from "./recording";

/** While a lesson is being made, this stands above every view. */
export function Recorder(): ReactNode {
  const { title, steps } = useRecording();
  const playing = useLesson((lesson) => lesson.playing);
  const { attempt, error } = useAttempt();
  if (title === undefined || playing) return null;
  return (
    <section className="recorder row" aria-label={t`The lesson that you are making`}>
      <span dir="auto" role="status">
        <b>{title}</b> {steps !== undefined && <span className="small">{plural(steps, "step")}</span>}
      </span>
      <LineForm
        label={t`What to say here`}
        button={t`Add this as a step`}
        onSubmit={(say) => attempt(addStep(say).then(() => true))}
      />
      <button onClick={stopRecording}>{t`Done`}</button>
      <Problem>{error}</Problem>
    </section>
  );
}

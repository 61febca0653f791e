import type { ReactNode } from "react";

import { describeDials } from "../dials/describe";
import { count } from "../shared/format";
import type { Answer } from "../state/feed";
import { useWall } from "../state/context";

const CAN_GO_ON = new Set(["length", "stopped", "typed", "error"]);

function progressOf({ prefill, pace, tokens }: Answer): string {
  if (pace.paused) return "Paused. Step writes one token.";
  if (prefill) return `Reading the prompt: ${count(prefill.done)} of ${count(prefill.total)} tokens.`;
  return tokens.length > 0 ? "Writing…" : "Reading the prompt…";
}

/** Why an answer ended, or how it is going, and the dials and seed that it was written with. */
export function AnswerStatus({ answer }: { answer: Answer }): ReactNode {
  const { table, actions } = useWall();
  const { ending } = answer;
  return (
    <p className="answer-status row" data-stop={ending?.stop}>
      <span className={ending?.stop === "error" ? "problem" : undefined}>{ending?.why ?? progressOf(answer)}</span>
      {ending && CAN_GO_ON.has(ending.stop) && (
        <button className="main" onClick={() => actions.resume(answer)}>
          Continue
        </button>
      )}
      <span className="used quiet">{[...describeDials(answer.dials, table), `seed ${answer.seed}`].join(" · ")}</span>
    </p>
  );
}

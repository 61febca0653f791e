import type { ReactNode } from "react";

import type { WholeAnswer } from "../api/types";
import { Reader } from "../library/Reader";
import { useWall } from "../state/context";
import { answerFrom } from "../state/feed";

/** A step's stored answer, in place of the live wall. */
export function Fallback({ answer }: { answer: WholeAnswer }): ReactNode {
  const { table } = useWall();
  return (
    <Reader answers={new Map([[answer.id, answerFrom(answer)]])} table={table} fill={() => undefined}>
      <b>The lesson's fallback</b>
    </Reader>
  );
}

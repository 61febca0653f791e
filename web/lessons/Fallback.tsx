import type { ReactNode } from "react";

import type { WholeAnswer } from "../api/types";
import { Reader } from "../library/Reader";
import { answerFrom } from "../state/feed";
import { useDialTable } from "../state/server";

/** A step's stored answer, in place of the live wall. */
export function Fallback({ answer }: { answer: WholeAnswer }): ReactNode {
  const table = useDialTable();
  return (
    <Reader answers={new Map([[answer.id, answerFrom(answer)]])} table={table} fill={() => undefined}>
      <b>The lesson's fallback</b>
    </Reader>
  );
}

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { WholeAnswer } from "../api/types";
import { Reader } from "../library/Reader";
import { answerFrom } from "../state/feed";
import { dialTable } from "../state/tables";

/** A step's stored answer, in place of the live wall. */
export function Fallback({ answer }: { answer: WholeAnswer }): ReactNode {
  const table = dialTable();
  return (
    <Reader answers={new Map([[answer.id, answerFrom(answer)]])} table={table} fill={() => undefined}>
      <b>{t`The lesson's fallback`}</b>
    </Reader>
  );
}

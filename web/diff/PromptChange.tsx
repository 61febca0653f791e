import { t } from "@lingui/core/macro";
import { diffWords } from "diff";
import type { ReactNode } from "react";

import { api } from "../api/client";
import type { Answer } from "../state/feed";
import { useReply } from "../state/useReply";
import type { OtherWords } from "./OtherPrompt";

function Changed({ label, before, after }: { label: string; before: string; after: string }): ReactNode {
  if (before === after) return null;
  return (
    <p className="prompt-change" dir="auto">
      <span className="small">{label}</span>{" "}
      {diffWords(before, after).map(({ value, added, removed }, at) =>
        added ? <ins key={at}>{value}</ins> : removed ? <del key={at}>{value}</del> : value,
      )}
    </p>
  );
}

/** The words that the other prompt takes out and puts in. */
export function PromptChange({ answer, other }: { answer: Answer; other: OtherWords }): ReactNode {
  const system = useReply(answer.id, api.answer).reply?.system ?? "";
  return (
    <>
      <Changed label={t`System prompt`} before={system} after={other.system ?? system} />
      <Changed label={t`Question`} before={answer.question} after={other.question} />
    </>
  );
}

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { count } from "../shared/format";
import { type Answer, type Answers, isWhole } from "../state/feed";
import { inChat, sameTokens, textsBeside } from "../state/tree";

/** How this answer stands to the earlier ones at its point of the chat. */
function remark(answer: Answer, versions: Answer[]): string {
  const number = (id: number): number => versions.findIndex((version) => version.id === id) + 1;
  if (answer.fork && number(answer.fork.answer) > 0)
    return t`Branched from ${number(answer.fork.answer)} at token ${count(answer.fork.position + 1)}`;
  const earlier = versions.filter((version) => version.id < answer.id);
  if (!answer.ending || earlier.length === 0) return "";
  const rivals = earlier.filter((version) => version.question === answer.question);
  if (rivals.length === 0) return t`Another question`;
  const twin = rivals.find((version) =>
    isWhole(version) && isWhole(answer) ? sameTokens(version, answer) : version.ending?.text === answer.ending?.text,
  );
  return twin ? t`Same as answer ${number(twin.id)}` : t`A new answer`;
}

interface Props {
  answers: Answers;
  answer: Answer;
  onShow: (version: Answer) => void;
  /** Shown only where there are several versions. */
  children?: ReactNode;
}

/** Leafs through the answers that were given at one point of the chat. */
export function Versions({ answers, answer, onShow, children }: Props): ReactNode {
  const versions = answer.aside ? [] : inChat(answers).filter((other) => other.parent === answer.parent);
  const texts = answer.aside?.kind === "prompt" ? textsBeside(answers) : [];
  if (texts.length > 1) {
    return (
      <span className="versions row">
        <span className="quiet">{t`${count(texts.length)} texts`}</span>
        {children}
      </span>
    );
  }
  const index = versions.findIndex((version) => version.id === answer.id);
  const turnTo = (label: string, arrow: string, version: Answer | undefined): ReactNode => (
    <button className="plain" aria-label={label} disabled={!version} onClick={() => version && onShow(version)}>
      {arrow}
    </button>
  );
  return (
    versions.length > 1 && (
      <span className="versions row">
        <strong className="remark">{remark(answer, versions)}</strong>
        {turnTo(t`Earlier answer`, "‹", versions[index - 1])}
        <span className="quiet">{t`Answer ${index + 1} of ${versions.length}`}</span>
        {turnTo(t`Later answer`, "›", versions[index + 1])}
        {children}
      </span>
    )
  );
}

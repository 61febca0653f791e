import type { ReactNode } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import { count } from "../shared/format";
import type { Answer } from "../state/feed";
import { useWall } from "../state/context";
import { latestBelow, sameTokens, versionsOf } from "../state/tree";

/** How this answer stands to the earlier ones to the same question. */
function remark(answer: Answer, versions: Answer[]): string {
  const number = (id: number): number => versions.findIndex((version) => version.id === id) + 1;
  if (answer.fork) return `Branched from ${number(answer.fork.answer)} at token ${count(answer.fork.position + 1)}`;
  const earlier = versions.filter((version) => version.id < answer.id);
  if (!answer.ending || earlier.length === 0) return "";
  const twin = earlier.find((version) => sameTokens(version, answer));
  return twin ? `Same as answer ${number(twin.id)}` : "A new answer";
}

/** A question and one of its answers. */
export function Exchange({ answer }: { answer: Answer }): ReactNode {
  const { feed, focus, actions } = useWall();
  const versions = versionsOf(feed.answers, answer);
  const index = versions.findIndex((version) => version.id === answer.id);
  const turnTo = (label: string, arrow: string, version: Answer | undefined): ReactNode => (
    <button
      aria-label={label}
      disabled={!version}
      onClick={() => version && focus.look({ shown: latestBelow(feed.answers, version).id, pinned: undefined })}
    >
      {arrow}
    </button>
  );

  return (
    <article className="exchange">
      <h2 dir="auto">{answer.question}</h2>
      <AnswerText answer={answer} />
      <AnswerStatus answer={answer} />
      <div className="again row">
        <button title="The same question, with the dials as they are now" onClick={() => actions.askAgain(answer)}>
          Ask again
        </button>
        {!answer.fork && answer.dials.temperature !== 0 && (
          <button title="The same question, dials and seed" onClick={() => actions.replay(answer)}>
            Replay this seed
          </button>
        )}
        {versions.length > 1 && (
          <>
            {turnTo("Earlier answer", "‹", versions[index - 1])}
            <span className="quiet">
              Answer {index + 1} of {versions.length}
            </span>
            {turnTo("Later answer", "›", versions[index + 1])}
            <strong className="remark">{remark(answer, versions)}</strong>
          </>
        )}
      </div>
    </article>
  );
}

import type { ReactNode } from "react";

import { lessonApi } from "../api/lessons";
import { changedDials } from "../dials/describe";
import { CopyLink } from "../shared/CopyLink";
import type { Answer } from "../state/feed";
import { useDialTable, useModel } from "../state/server";
import { useSetup } from "../state/setup";
import { useLatestReply } from "../state/useLatestReply";
import { linkToLesson, linkToQuestion } from "./links";

/** A link holds no history, so only a chat's first question has one. */
export function QuestionLink({ answer }: { answer: Answer }): ReactNode {
  const table = useDialTable();
  const usual = useModel().system_prompt;
  const system = useSetup((setup) => (setup.usual_system || setup.system === usual ? null : setup.system));
  if (answer.parent !== null || answer.fork || answer.origin || !answer.question) return null;
  const dials = Object.fromEntries(changedDials(answer.dials, table).map(({ name }) => [name, answer.dials[name]]));
  return (
    <CopyLink
      className="as-action"
      link={linkToQuestion({ question: answer.question, dials, seed: answer.seed, system })}
    >
      Copy a link
    </CopyLink>
  );
}

export function LessonLink({ name, version }: { name: string; version: object }): ReactNode {
  const { reply, error } = useLatestReply([name, version], async () =>
    linkToLesson(JSON.stringify(await lessonApi.file(name))),
  );
  if (!reply) return <span className="small">{error}</span>;
  return (
    <CopyLink className="small" link={reply}>
      Copy a link
    </CopyLink>
  );
}

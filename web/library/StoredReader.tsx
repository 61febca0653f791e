import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

import { libraryApi } from "../api/library";
import type { DialTable } from "../api/types";
import { Problem } from "../shared/Problem";
import { type Answers, answersIn, fillIn } from "../state/feed";
import { goTo } from "../state/looking";
import { useAttempt } from "../state/useAttempt";
import { Reader } from "./Reader";

interface Props {
  conversation: number;
  /** The answer that a search found. */
  start: number | undefined;
  table: DialTable;
}

/** The reader, on a conversation from the library. */
export function StoredReader({ conversation, start, table }: Props): ReactNode {
  const [head, setHead] = useState<{ title: string; shown: number | null }>();
  const [answers, setAnswers] = useState<Answers>(new Map());
  const { attempt, error } = useAttempt();
  const load = useEffectEvent(async () => {
    const outline = await attempt(libraryApi.outline(conversation));
    if (outline) setAnswers(answersIn(outline));
    setHead(outline);
  });
  useEffect(() => void load(), []);
  const fill = (id: number): void =>
    void attempt(libraryApi.answer(conversation, id).then((whole) => setAnswers((before) => fillIn(before, whole))));
  const exportAlone = (answer: number): void =>
    void attempt(libraryApi.exportHtml(head?.title ?? "", conversation, { answer, alone: true }));

  return (
    <Reader
      key={answers.size}
      answers={answers}
      table={table}
      fill={fill}
      end={head?.shown ?? undefined}
      start={start}
      extra={({ id }) => (
        <button className="plain" onClick={() => exportAlone(id)}>
          Export as HTML
        </button>
      )}
    >
      <button onClick={() => goTo("saved")}>‹ Saved</button>
      <h2 dir="auto">{head?.title}</h2>
      <Problem>{error}</Problem>
    </Reader>
  );
}

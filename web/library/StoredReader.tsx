import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

import { libraryApi, type Listing } from "../api/library";
import type { DialTable } from "../api/types";
import { type Answers, answersIn, fillIn } from "../state/feed";
import { useAttempt } from "../state/useAttempt";
import { Reader } from "./Reader";

interface Props {
  listing: Listing;
  table: DialTable;
  onClose: () => void;
}

/** The reader, on a conversation from the library. */
export function StoredReader({ listing: { id, title, match }, table, onClose }: Props): ReactNode {
  const [answers, setAnswers] = useState<Answers>(new Map());
  const { attempt, error } = useAttempt();
  const load = useEffectEvent(() => attempt(libraryApi.outline(id).then((outline) => setAnswers(answersIn(outline)))));
  useEffect(() => void load(), []);
  const fill = (answer: number): void =>
    void attempt(libraryApi.answer(id, answer).then((whole) => setAnswers((before) => fillIn(before, whole))));

  return (
    <Reader
      key={answers.size}
      answers={answers}
      table={table}
      fill={fill}
      start={match?.answer}
      extra={(answer) => (
        <button onClick={() => void attempt(libraryApi.exportHtml(title, id, { answer: answer.id, alone: true }))}>
          Export as HTML
        </button>
      )}
    >
      <button onClick={onClose}>‹ Saved</button>
      <h2 dir="auto">{title}</h2>
      {error && <p className="problem">{error}</p>}
    </Reader>
  );
}

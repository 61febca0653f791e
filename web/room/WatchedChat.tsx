import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { AnswerText } from "../answer/AnswerText";
import { editsInWords } from "../shared/variants";
import { pathTo } from "../state/tree";
import type { Focus } from "../state/useFocus";
import type { Watched } from "./useAudienceFeed";

interface Props {
  answers: ReadonlyMap<number, Watched>;
  focus: Focus<Watched>;
  /** The two answers that a lesson's step sets side by side. */
  compared: number[];
}

/** The newest answer of each column of the experiment that `member` belongs to. */
function columnsBeside(answers: Props["answers"], { aside }: Watched): Watched[] {
  const group = [...answers.values()].filter((other) => other.aside?.group === aside?.group);
  const newest = new Map(group.toSorted((a, b) => a.id - b.id).map((answer) => [answer.aside?.column ?? 0, answer]));
  return [...newest].toSorted(([a], [b]) => a - b).map(([, answer]) => answer);
}

/** The chat as a phone shows it. An experiment stands at its end, with every column under its label. */
export function WatchedChat({ answers, focus, compared }: Props): ReactNode {
  if (!focus.last) return <p className="waiting quiet">{t`The model's answers will show here, token by token.`}</p>;
  // An imported message has no tokens, and its text comes in the place of a prefill.
  const words = (answer: Watched): ReactNode =>
    answer.ending && answer.tokens.length === 0 ? (
      <p className="imported" dir="auto">
        {answer.prefill}
      </p>
    ) : (
      <>
        <AnswerText answer={answer} focus={focus} fill={() => undefined} />
        {answer.edits && <p className="small">{t`Edited: ${editsInWords(answer.edits)}`}</p>}
      </>
    );
  const path = pathTo(answers, focus.last);
  const first = compared[1] === focus.last.id ? answers.get(compared[0] ?? -1) : undefined;
  const exchanges = first ? path.toSpliced(-1, 0, first) : path;
  return exchanges.map((answer) => (
    <article key={answer.id}>
      {first && compared.includes(answer.id) && <h3>{answer === first ? t`Before` : t`Now`}</h3>}
      {answer.question && <h2 dir="auto">{answer.question}</h2>}
      {answer.aside && answer === focus.last
        ? columnsBeside(answers, answer).map((column) => (
            <section key={column.aside?.column} className="watched-column">
              {column.aside?.label && <h3 dir="auto">{column.aside.label}</h3>}
              {words(column)}
            </section>
          ))
        : words(answer)}
    </article>
  ));
}

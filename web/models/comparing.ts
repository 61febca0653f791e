// One question to all the ticked models, to see how fast each is.
import { labelFrom, sharedSeed } from "../compare/experiment";
import { answersTo, currentPlan, takeTurns, type Turns } from "../compare/turns";
import type { Answer, Answers } from "../state/feed";
import { currentModel, useFeed } from "../state/server";
import { experimentOf, nextGroup } from "../state/tree";
import { setDetail } from "../state/useDetail";

export interface ModelResult {
  name: string;
  answer: Answer | undefined;
  error?: string | undefined;
}

/** This tab's comparison with its waiting and failed models, or else the conversation's latest one. */
export function resultsOf(answers: Answers, turns: Turns): ModelResult[] {
  const plan = currentPlan(turns, "models", answers);
  if (!plan)
    return experimentOf(answers, "models").flatMap((answer) =>
      answer?.aside ? { name: answer.aside.label, answer } : [],
    );
  const own = answersTo(plan, answers);
  return plan.turns
    .map(({ model, column }) => ({ name: model, answer: own[column], error: turns.errors[column] }))
    .filter(({ answer, error }) => turns.running || answer || error);
}

export function startComparing(question: string, ticked: string[]): Promise<void> {
  const home = currentModel().source;
  const turns = ticked
    .toSorted((a, b) => Number(b === home) - Number(a === home))
    .map((model, column) => ({ model, column, label: labelFrom(model) }));
  setDetail("models", ticked);
  return takeTurns({
    kind: "models",
    group: nextGroup(useFeed.getState().answers),
    question,
    seed: sharedSeed(),
    turns,
  });
}

import { useState } from "react";

import type { Dials } from "../api/types";
import type { Answer } from "../state/feed";
import { useWall } from "../state/context";

export const MOST_COLUMNS = 3;
const USUAL_TEMPERATURES = [0, 0.7, 1.2];

export interface Comparison {
  columns: Dials[];
  setColumns: (columns: Dials[]) => void;
  removeColumn: (index: number) => void;
  /** One for each column that has been asked. */
  answers: (Answer | undefined)[];
  /** False if the question was refused. */
  ask: (question: string) => Promise<boolean>;
  /** Writes one answer of a chat again under these settings. */
  askBeside: (answer: Answer, columns: Dials[]) => Promise<boolean>;
}

/** One question under several settings at once. */
export function useComparison(): Comparison {
  const { feed, table, choices, actions } = useWall();
  const [columns, setColumns] = useState<Dials[]>(
    USUAL_TEMPERATURES.map((temperature) => ({ ...table.defaults, temperature })),
  );
  const [ids, setIds] = useState<(number | undefined)[]>([]);
  const [beside, setBeside] = useState<Answer>();
  const [since, setSince] = useState(feed.since);
  const answers = since === feed.since ? ids.map((id) => feed.answers.get(id ?? -1)) : [];

  async function askAll(question: string, settings: Dials[], inChat: Answer | undefined): Promise<boolean> {
    // All roll the same dice, so any difference is the dials' doing.
    const seed = choices.seed ?? Math.floor(Math.random() * 1e6);
    await Promise.all(answers.map(actions.finish));
    const asked = await Promise.all(settings.map((dials) => actions.askAside(question, dials, seed, inChat)));
    setColumns(settings);
    setBeside(inChat);
    setIds(asked);
    setSince(feed.since);
    return !asked.includes(undefined);
  }

  return {
    columns,
    setColumns,
    answers,
    removeColumn(index) {
      setColumns(columns.toSpliced(index, 1));
      setIds(ids.toSpliced(index, 1));
    },
    ask: (question) =>
      askAll(question, columns, beside?.question === question && since === feed.since ? beside : undefined),
    askBeside: (answer, settings) => askAll(answer.question, settings, answer),
  };
}

import { create } from "zustand";

import type { Dials } from "../api/types";
import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { useDialTable, useFeed } from "../state/server";
import { currentSetup } from "../state/setup";
import { nextGroup } from "../state/tree";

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

interface Kept {
  columns?: Dials[];
  ids: (number | undefined)[];
  beside?: Answer | undefined;
  since?: number;
}

const useKept = create<Kept>(() => ({ ids: [] }));

/** One question under several settings at once. */
export function useComparison(): Comparison {
  const table = useDialTable();
  const all = useFeed((feed) => feed.answers);
  const since = useFeed((feed) => feed.since);
  const kept = useKept();
  const { ids, beside, columns = USUAL_TEMPERATURES.map((temperature) => ({ ...table.defaults, temperature })) } = kept;
  const answers = kept.since === since ? ids.map((id) => all.get(id ?? -1)) : [];

  async function askAll(question: string, settings: Dials[], inChat: Answer | undefined): Promise<boolean> {
    // All roll the same dice, so any difference is the dials' doing.
    const seed = currentSetup().seed ?? Math.floor(Math.random() * 1e6);
    const group = nextGroup(all);
    await Promise.all(answers.map(actions.finish));
    const asked = await Promise.all(
      settings.map((dials, column) =>
        actions.askAside({
          question,
          dials,
          seed,
          beside: inChat?.id,
          aside: { kind: "dials", group, column, label: "" },
        }),
      ),
    );
    useKept.setState({ columns: settings, beside: inChat, ids: asked, since });
    return !asked.includes(undefined);
  }

  return {
    columns,
    setColumns: (next) => useKept.setState({ columns: next }),
    answers,
    removeColumn(index) {
      useKept.setState({ columns: columns.toSpliced(index, 1), ids: ids.toSpliced(index, 1) });
    },
    ask: (question) =>
      askAll(question, columns, beside?.question === question && kept.since === since ? beside : undefined),
    askBeside: (answer, settings) => askAll(answer.question, settings, answer),
  };
}

import type { Aside, Dials } from "../api/types";
import { describeDials } from "../dials/describe";
import { once } from "../shared/once";
import * as actions from "../state/actions";
import type { Answer, Answers } from "../state/feed";
import { takePace } from "../state/pace";
import { currentModel, dialTable, useDialTable, useFeed, useModel } from "../state/server";
import { nextGroup } from "../state/tree";
import { basisOf, type Column, columnsOf, latestBasis, type Setting, useDraft } from "./columns";
import { labelFrom, sharedSeed } from "./experiment";

export interface Comparison {
  columns: Column[];
  setColumns: (columns: Setting[]) => void;
  /** All of Side by side's answers that are being written, whichever tab asked for them. */
  answers: Answer[];
  /** Asks under each column's dials, and gives false if the question was refused. */
  ask: (question: string, beside?: Answer) => Promise<boolean>;
}

const running = (answers: Answers): Answer[] =>
  [...answers.values()].filter(({ aside, ending }) => aside?.kind === "dials" && !ending);

async function askEach(question: string, settings: Dials[], inPlaceOf: Answer | undefined): Promise<boolean> {
  const { answers } = useFeed.getState();
  const model = currentModel();
  // A base model takes no history, but a client's request brings its own book.
  const beside = model.chats || inPlaceOf?.origin?.from === "client" ? inPlaceOf?.id : undefined;
  const [group, seed, pace] = [nextGroup(answers), sharedSeed(), takePace()];
  const asking = {
    basis: basisOf(group, seed, question),
    settings: settings.map((dials, column) => ({ dials, model: model.name, asked: column })),
  };
  useDraft.setState({ asking });
  await Promise.allSettled(running(answers).map(actions.finish));
  const asked = await Promise.all(
    settings.map((dials, column) => {
      const label = labelFrom(describeDials(dials, dialTable()).join(" · "));
      const aside: Aside = { kind: "dials", group, column, label };
      return actions.askAside({ question, dials, seed, beside, aside, pace });
    }),
  );
  const taken = asked.some((id) => id !== undefined);
  useDraft.setState({ ...(taken && asking), asking: undefined });
  return taken;
}

/** Asks under several settings at once. `beside` an answer they get its history, and otherwise they get none. */
export async function askAll(question: string, settings: Dials[], beside?: Answer): Promise<boolean> {
  return (await once("ask under each setting", () => askEach(question, settings, beside))) === true;
}

export function useComparison(): Comparison {
  const answers = useFeed((feed) => feed.answers);
  const columns = columnsOf(answers, useDraft(), useDialTable(), useModel().name);
  const settings = columns.map(({ dials }) => dials);
  return {
    columns,
    setColumns: (next) =>
      useDraft.setState({
        basis: latestBasis(answers),
        settings: next.map(({ dials, model, asked, edited, kept }) => ({ dials, model, asked, edited, kept })),
      }),
    answers: running(answers),
    ask: (question, beside) => askAll(question, settings, beside),
  };
}

import type { DialTable } from "../api/types";
import { describeDials } from "../dials/describe";
import { shortName } from "../shared/format";
import { once } from "../shared/once";
import * as actions from "../state/actions";
import type { Answer, Answers } from "../state/feed";
import { takePace } from "../state/pace";
import { currentModel, dialTable, untilFeed, useDialTable, useFeed, useModel } from "../state/server";
import { nextGroup } from "../state/tree";
import {
  basisOf,
  type Column,
  columnsOf,
  latestBasis,
  type Setting,
  tokensOf,
  useDraft,
  withoutTokens,
} from "./columns";
import { labelFrom, sharedSeed } from "./experiment";
import { takeTurns, useTurns } from "./turns";

const PROMPT_SHOWN = 24;

type Wanted = Pick<Setting, "dials" | "system" | "source">;

export interface Comparison {
  columns: Column[];
  setColumns: (columns: Setting[]) => void;
  /** All of Side by side's answers that are being written, whichever tab asked for them. */
  answers: Answer[];
  /** Asks under each column's setting, and gives false if the question was refused. */
  ask: (question: string, beside?: Answer) => Promise<boolean>;
}

const running = (answers: Answers): Answer[] =>
  [...answers.values()].filter(({ aside, ending }) => aside?.kind === "dials" && !ending);

/** What tells a column from the others. */
export function headingOf({ dials, system, source }: Wanted, table: DialTable): string {
  const prompt =
    system === undefined ? [] : [`“${system.length > PROMPT_SHOWN ? `${system.slice(0, PROMPT_SHOWN)}…` : system}”`];
  return [...(source ? [shortName(source)] : []), ...prompt, ...describeDials(dials, table)].join(" · ");
}

async function askEach(question: string, settings: Wanted[], inPlaceOf: Answer | undefined): Promise<boolean> {
  if (useTurns.getState().running) return false;
  const { answers } = useFeed.getState();
  const [model, table] = [currentModel(), dialTable()];
  // A base model takes no history, but a client's request brings its own book.
  const beside = model.chats || inPlaceOf?.origin?.from === "client" ? inPlaceOf?.id : undefined;
  const [group, seed, pace] = [nextGroup(answers), sharedSeed(), takePace()];
  const asking = {
    basis: basisOf(group, seed, question),
    settings: settings.map(({ dials, system, source }, asked) => ({
      dials,
      system,
      source,
      model: tokensOf(model),
      asked,
    })),
  };
  useDraft.setState({ asking });
  await Promise.allSettled(running(answers).map(actions.finish));
  const turns = settings.map((setting, column) => {
    const { dials, system = null, source = model.source } = setting;
    const label = labelFrom(headingOf(setting, table));
    return {
      model: source,
      column,
      label,
      system,
      dials: source === model.source ? dials : withoutTokens(dials, table),
    };
  });
  const taken = turns.every((turn) => turn.model === model.source)
    ? await Promise.all(
        turns.map(({ column, label, system, dials }) =>
          actions.askAside({
            question,
            dials,
            system,
            seed,
            beside,
            aside: { kind: "dials", group, column, label },
            pace,
          }),
        ),
      ).then((asked) => asked.some((id) => id !== undefined))
    : await Promise.race([
        takeTurns({ kind: "dials", group, question, seed, beside, turns }).then(() => false),
        untilFeed((feed) => latestBasis(feed.answers) === asking.basis).then(() => true),
      ]);
  useDraft.setState({ ...(taken && asking), asking: undefined });
  return taken;
}

/**
 * Asks under several settings: at once, or in turns if they name other models. `beside` an answer they get its
 * history, and otherwise they get none.
 */
export async function askAll(question: string, settings: Wanted[], beside?: Answer): Promise<boolean> {
  return (await once("ask under each setting", () => askEach(question, settings, beside))) === true;
}

export function useComparison(): Comparison {
  const answers = useFeed((feed) => feed.answers);
  const columns = columnsOf(answers, useDraft(), useDialTable(), tokensOf(useModel()));
  return {
    columns,
    setColumns: (next) =>
      useDraft.setState({
        basis: latestBasis(answers),
        settings: next.map(({ dials, model, system, source, asked, reworded, edited, kept }) => ({
          dials,
          model,
          system,
          source,
          asked,
          reworded,
          edited,
          kept,
        })),
      }),
    answers: running(answers),
    ask: (question, beside) => askAll(question, columns, beside),
  };
}

import type { DialTable } from "../api/types";
import { describeDials } from "../dials/describe";
import { shortName } from "../shared/format";
import * as actions from "../state/actions";
import type { Answer, Answers } from "../state/feed";
import { once } from "../state/once";
import { takePace } from "../state/pace";
import { unusualDials } from "../state/portable";
import { currentModel, untilFeed, useFeed, useModel } from "../state/server";
import { currentSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { nextGroup } from "../state/tree";
import { setDetail, useDetail } from "../state/useDetail";
import {
  basisOf,
  type Column,
  columnsOf,
  latestBasis,
  type Setting,
  tokensOf,
  useAsking,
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

/** The stretch of a system prompt in which it first differs from another column's, from the start of a word. */
function tellingPart(system: string, others: string[]): string {
  const sharedWith = (other: string): number => system.split("").findIndex((unit, at) => unit !== other[at]);
  const parting = Math.max(
    0,
    ...others.filter((other) => other !== system).map((other) => (sharedWith(other) + 1 || system.length) - 1),
  );
  const from =
    parting < PROMPT_SHOWN ? 0 : Math.max(parting - PROMPT_SHOWN / 2, system.lastIndexOf(" ", parting - 1) + 1);
  const shown = system.slice(from, from + PROMPT_SHOWN).toWellFormed();
  return `${from > 0 ? "…" : ""}${shown}${from + PROMPT_SHOWN < system.length ? "…" : ""}`;
}

/** What tells a column from the others. */
export function headingOf({ dials, system, source }: Wanted, all: Wanted[], table: DialTable): string {
  const others = all.map((other) => other.system ?? currentSetup().system);
  const prompt = system === undefined ? [] : [`“${tellingPart(system, others)}”`];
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
      dials: unusualDials(dials),
      system,
      source,
      model: tokensOf(model),
      asked,
    })),
  };
  useAsking.setState({ asking });
  await Promise.allSettled(running(answers).map(actions.finish));
  const turns = settings.map((setting, column) => {
    const { dials, system = null, source = model.source } = setting;
    const label = labelFrom(headingOf(setting, settings, table));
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
  if (taken) setDetail("columns", asking, "compare");
  useAsking.setState({ asking: null });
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
  const [draft, setDraft] = useDetail("columns");
  const columns = columnsOf(answers, [draft, useAsking().asking], dialTable(), tokensOf(useModel()));
  return {
    columns,
    setColumns: (next) =>
      setDraft({
        basis: latestBasis(answers),
        settings: next.map(({ dials, model, system, source, asked, reworded, edited, kept }) => ({
          dials: unusualDials(dials),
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

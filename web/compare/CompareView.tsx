import "./compare.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { AnswerStatus } from "../answer/AnswerStatus";
import { AnswerText } from "../answer/AnswerText";
import type { Dials } from "../api/types";
import { BasicDials } from "../dials/DialBar";
import { PresetMenu } from "../dials/PresetMenu";
import { inWords } from "../language/sentences";
import { ModelChoice } from "../shared/ModelChoice";
import { TextBox } from "../shared/TextBox";
import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { goTo, useWallFocus } from "../state/looking";
import { once } from "../state/once";
import { attempt } from "../state/problem";
import { fill, onWallOf, useFeed, useModel } from "../state/server";
import { currentSetup, setDials, useSetup } from "../state/setup";
import { dialTable } from "../state/tables";
import { type Column, type Setting, tokensOf } from "./columns";
import { keep, labelFrom, whatKeepingDoes } from "./experiment";
import { currentPlan, stopTurns, useTurns } from "./turns";
import { headingOf, useComparison } from "./useComparison";

const FEWEST_COLUMNS = 2;
const MOST_COLUMNS = 3;

interface ColumnProps {
  column: Column;
  heading: string;
  number: number;
  onChange: (change: Partial<Setting>) => void;
  onRemove: (() => void) | undefined;
}

function ColumnView({ column, heading, number, onChange, onRemove }: ColumnProps): ReactNode {
  const focus = useWallFocus();
  const model = useModel();
  const usualSystem = useSetup((setup) => setup.system);
  const turns = useTurns();
  const inTurns = useFeed(({ answers }) => currentPlan(turns, "dials", answers) !== undefined);
  const { dials, system, source, answer, outdated, lostTokens, kept } = column;
  const failure = inTurns ? turns.errors[number - 1] : undefined;
  // Another tab may have given this column a prompt or a model of its own.
  const askedOtherwise = !outdated && answer?.aside?.label.endsWith(` · ${labelFrom(heading)}`);
  const set = (next: Dials): void => onChange({ dials: next, edited: true });
  return (
    <section className="column" aria-label={t`Setting ${number}`} data-outdated={outdated}>
      <details>
        <summary>{heading}</summary>
        <div className="column-dials">
          <PresetMenu label={t`Preset of setting ${number}`} dials={dials} onChange={set} />
          <BasicDials dials={dials} onChange={set} />
          <ModelChoice
            label={t`Model of setting ${number}`}
            none={t`The model in use`}
            value={source}
            onChange={(name) => onChange({ source: name, reworded: true })}
          />
          {(model.chats || source) && (
            <TextBox
              label={t`Its system prompt`}
              value={system ?? usualSystem}
              onChange={(text) => onChange({ system: text === usualSystem ? undefined : text, reworded: true })}
            />
          )}
          <button onClick={() => set(currentSetup().dials)}>{t`Copy all the wall's dials`}</button>
          <button onClick={() => setDials(dials)}>{t`Use these on the wall`}</button>
          {onRemove && <button onClick={onRemove}>{t`Remove this setting`}</button>}
        </div>
      </details>
      {lostTokens && <p className="small">{t`Its banned and biased tokens were another model's, and are left out.`}</p>}
      {outdated && (
        <p className="outdated">{t`Not asked with this setting yet. This answer is from before the change.`}</p>
      )}
      {failure && <p className="problem">{inWords(failure)}</p>}
      {inTurns && turns.running && !answer && !failure && <p className="quiet">{t`Waiting for its turn…`}</p>}
      {askedOtherwise && (
        <p className="small">
          <Trans>Asked with {answer?.aside?.label}.</Trans>
        </p>
      )}
      {kept && <p className="quiet">{t`Its answer is in the chat now.`}</p>}
      {answer && (
        <>
          <AnswerText answer={answer} focus={focus} fill={fill} />
          <AnswerStatus answer={answer} />
        </>
      )}
      {answer?.ending && (
        <button
          className="plain keep"
          title={whatKeepingDoes(answer)}
          onClick={() => void keep(answer).then((done) => done && onChange({ kept: true }))}
        >{t`Keep in the chat`}</button>
      )}
    </section>
  );
}

const isSameTurn = (a: Answer, b: Answer): boolean => a.question === b.question && a.parent === b.parent;

/** One question under several settings at once. The chat stays as it is until an answer is kept. */
export function CompareView(): ReactNode {
  const { columns, setColumns, ask } = useComparison();
  const model = tokensOf(useModel());
  const last = useFeed(onWallOf);
  const { running, stopped } = useTurns();
  const asked = columns.find(({ answer }) => answer)?.answer;
  const subject = asked ?? last;
  const inChat = asked && last && !isSameTurn(last, asked) ? last : undefined;

  const rearrange = (next: Setting[], dropped?: Answer): void =>
    void once("add or remove a setting", () => {
      setColumns(next);
      return attempt(actions.finish(dropped));
    });

  return (
    <>
      {inChat && (
        <div className="row compared-next">
          <span className="compared" dir="auto">
            {t`In the chat: ${inChat.question}`}
          </span>
          <button className="main" onClick={() => void ask(inChat.question, inChat)}>{t`Ask this of all`}</button>
        </div>
      )}
      <div className="row">
        <h2 className="compared" dir="auto" title={subject?.question}>
          {subject?.question ?? t`Ask one question under each of these settings.`}
        </h2>
        {columns.length < MOST_COLUMNS && (
          <button
            onClick={() => rearrange([...columns, { dials: currentSetup().dials, model }])}
          >{t`Add a setting`}</button>
        )}
        {running && <button disabled={stopped} onClick={stopTurns}>{t`Stop comparing`}</button>}
        {subject && !running && (
          <button className={asked ? undefined : "main"} onClick={() => void ask(subject.question, subject)}>
            {asked ? t`Ask all again` : t`Ask this of all`}
          </button>
        )}
      </div>
      <p className="small">
        {t`Click a heading for its dials, prompt and model. All roll the same dice, and your chat stays as it is.`}{" "}
        <button className="plain" onClick={() => goTo("cases")}>{t`Many questions: the table of cases`}</button>
      </p>
      <div className="scrolls">
        <div className="columns">
          {columns.map((column, index) => (
            <ColumnView
              key={index}
              column={column}
              heading={headingOf(column, columns, dialTable())}
              number={index + 1}
              onChange={(change) => setColumns(columns.with(index, { ...column, ...change }))}
              onRemove={
                columns.length > FEWEST_COLUMNS
                  ? () => rearrange(columns.toSpliced(index, 1), column.answer)
                  : undefined
              }
            />
          ))}
        </div>
      </div>
    </>
  );
}

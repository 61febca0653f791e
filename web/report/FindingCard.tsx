import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { type Finding, findingsApi } from "../api/findings";
import { TextBox } from "../shared/TextBox";

interface Props {
  finding: Finding;
  place: number;
  isLast: boolean;
  /** Changes are made one after another. */
  change: (work: () => Promise<unknown>) => void;
}

export function FindingCard({ finding, place, isLast, change }: Props): ReactNode {
  const { id, title, sentence, picture, exercise, rerun, without_book = false } = finding;
  const [typed, setTyped] = useState<string>();
  const move = (label: string, arrow: string, to: number, disabled: boolean): ReactNode => (
    <button
      className="plain"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={() => change(() => findingsApi.change(id, { place: to }))}
    >
      {arrow}
    </button>
  );
  return (
    <li className="card kept-finding">
      {picture ? <img src={`data:image/png;base64,${picture}`} alt={title} /> : <span />}
      <div className="stack">
        <div className="row">
          <h3 dir="auto">{title}</h3>
          <span className="push">
            {move(t`Move it up`, "↑", place - 1, place === 0)}
            {move(t`Move it down`, "↓", place + 1, isLast)}
            <button
              className="plain"
              onClick={() => confirm(t`Remove “${title}” from the report?`) && change(() => findingsApi.remove(id))}
            >{t`Remove`}</button>
          </span>
        </div>
        {exercise?.predict && (
          <p dir="auto">
            <span className="small">{exercise.predict}</span> <b>{exercise.prediction}</b>
          </p>
        )}
        <p dir="auto">{sentence}</p>
        <TextBox
          label={exercise?.explain || t`In my words`}
          value={typed ?? finding.words ?? ""}
          onChange={(words) => {
            setTyped(words);
            change(() => findingsApi.change(id, { words }));
          }}
        />
        {rerun && (
          <label className="row small">
            <input
              type="checkbox"
              checked={without_book}
              onChange={() => change(() => findingsApi.change(id, { without_book: !without_book }))}
            />
            {t`Leave its book out. It then cannot be run again. The picture stays as it is.`}
          </label>
        )}
      </div>
    </li>
  );
}

import "./sheet.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { DialTable } from "../../api/types";
import { TERMS } from "./terms";

const LOOP = [
  [t`Book`, t`All the text so far is cut into tokens.`],
  [t`Weights`, t`The model scores every token that it knows.`],
  [t`Dials`, t`Penalties, cuts and temperature reshape the odds.`],
  [t`Dice`, t`One token is picked, and the round starts again.`],
] as const;
const WORDS = [t`Token`, t`Vocabulary`, t`Weights`, t`Odds`, t`Context`, t`Prefill`, t`KV cache`, t`Seed`];
const DIALS = ["temperature", "top_k", "top_p", "min_p", "repeat_penalty", "dry_multiplier", "xtc_probability"];
const STARTS = [
  [t`Facts, code`, t`0.1 to 0.5`, t`0.9 to 1`],
  [t`Stories, roleplay`, t`0.7 to 1.1`, t`0.95 to 0.99`],
  [t`Watching it fall apart`, t`1.5 to 2`, "1"],
];

function Table({ heads, rows }: { heads: string[]; rows: string[][] }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells]) => (
          <tr key={name}>
            <th>{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function CheatSheet({ table }: { table: DialTable }): ReactNode {
  return (
    <article className="sheet">
      <div className="row">
        <h2>{t`How a language model writes`}</h2>
        <button className="push main" onClick={() => print()}>{t`Print`}</button>
      </div>
      <p>
        <b>{t`The weights make the list of guesses. The dials only change how one is picked.`}</b>
      </p>
      <ol className="sheet-loop">
        {LOOP.map(([name, does], index) => (
          <li key={name}>
            <b>
              {index + 1} {name}
            </b>
            {does}
          </li>
        ))}
      </ol>
      <Table
        heads={[t`Word`, t`What it means`]}
        rows={WORDS.map((word) => [word, TERMS.find(([term]) => term === word)?.[1] ?? ""])}
      />
      <Table
        heads={[t`Dial`, t`What it does`, t`Too much`]}
        rows={table.dials
          .filter(({ name }) => DIALS.includes(name))
          .map(({ label, does, too_much }) => [label, does, too_much])}
      />
      <Table heads={[t`Where to start, if the maker gives no values`, t`Temperature`, t`Top-p`]} rows={STARTS} />
      <p>
        <Trans>
          <b>Three things to remember.</b> Confidence is familiarity, not truth. A model knows only its weights and what
          is in the book. It cannot take a token back, so it carries on from a mistake as smoothly as from a fact.
        </Trans>
      </p>
    </article>
  );
}

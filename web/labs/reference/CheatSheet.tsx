import "./sheet.css";

import type { ReactNode } from "react";

import type { DialTable } from "../../api/types";
import { TERMS } from "./terms";

const LOOP = [
  ["Book", "All the text so far is cut into tokens."],
  ["Weights", "The model scores every token that it knows."],
  ["Dials", "Penalties, cuts and temperature reshape the odds."],
  ["Dice", "One token is picked, and the round starts again."],
] as const;
const WORDS = ["Token", "Vocabulary", "Weights", "Odds", "Context", "Prefill", "KV cache", "Seed"];
const DIALS = ["temperature", "top_k", "top_p", "min_p", "repeat_penalty", "dry_multiplier", "xtc_probability"];
const STARTS = [
  ["Facts, code", "0.1 to 0.5", "0.9 to 1"],
  ["Stories, roleplay", "0.7 to 1.1", "0.95 to 0.99"],
  ["Watching it fall apart", "1.5 to 2", "1"],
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
        <h2>How a language model writes</h2>
        <button className="push main" onClick={() => print()}>
          Print
        </button>
      </div>
      <p>
        <b>The weights make the list of guesses. The dials only change how one is picked.</b>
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
        heads={["Word", "What it means"]}
        rows={WORDS.map((word) => [word, TERMS.find(([term]) => term === word)?.[1] ?? ""])}
      />
      <Table
        heads={["Dial", "What it does", "Too much"]}
        rows={table.dials
          .filter(({ name }) => DIALS.includes(name))
          .map(({ label, does, too_much }) => [label, does, too_much])}
      />
      <Table heads={["Where to start, if the maker gives no values", "Temperature", "Top-p"]} rows={STARTS} />
      <p>
        <b>Three things to remember.</b> Confidence is familiarity, not truth. A model knows only its weights and what
        is in the book. It cannot take a token back, so it carries on from a mistake as smoothly as from a fact.
      </p>
    </article>
  );
}

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { TextBox } from "../shared/TextBox";
import { once } from "../state/once";
import { dismissProblem } from "../state/problem";
import { useModel } from "../state/server";
import { setDials, setupWritten } from "../state/setup";
import { dialTable } from "../state/tables";
import { useAttempt } from "../state/useAttempt";
import { changedDials } from "./describe";
import { FORMAT_GROUP, withFormatOf } from "./format";
import { useDialsInHand } from "./inHand";
import { DialHelp } from "./NumberDial";

const EXAMPLES: Record<string, string> = {
  schema:
    '{"type": "object", "required": ["city", "country"], "properties": {\n  "city": {"type": "string"}, "country": {"type": "string"}}}',
  grammar: 'root ::= ("Yes" | "No") ", because " [a-z ]{10,60} "."',
  regex: "[0-9]{1,4} (metres|feet)",
  choices: "Yes\nNo\nI don't know",
};

/** A format is checked as a whole, so it takes hold on a button and not at each key. */
export function FormatEditor(): ReactNode {
  const table = dialTable();
  const { missing_dials } = useModel().engine;
  const { dials } = useDialsInHand();
  const kinds = table.dials.filter(({ group }) => group === FORMAT_GROUP);
  const inUse = changedDials(dials, table).find((dial) => kinds.includes(dial));
  const [chosen, choose] = useState<string>();
  const [drafts, setDrafts] = useState<Record<string, string>>({});
  const { attempt, error, dismissError } = useAttempt();
  const dial = kinds.find(({ name }) => name === chosen) ?? inUse ?? kinds[0];
  if (!dial) return null;

  const written = dial === inUse ? [dials[dial.name] as string | string[]].flat().join("\n") : undefined;
  const text = drafts[dial.name] ?? written ?? EXAMPLES[dial.name] ?? "";
  const lines = text.split("\n").filter((line) => line.trim());
  const use = (value?: string | string[]): void =>
    void once("set the format", async () => {
      setDials(withFormatOf(dials, value ? { [dial.name]: value } : {}, table));
      await attempt(setupWritten());
      dismissProblem();
    });
  return (
    <div className="dial format-editor">
      <Segments
        label={t`Kind of format`}
        options={kinds.map(({ name, label }) => [name, label] as const)}
        value={dial.name}
        onChange={(name) => (choose(name), dismissError())}
      />
      <TextBox
        label={dial.kind === "texts" ? t`One on each line` : dial.label}
        value={text}
        onChange={(typed) => setDrafts({ ...drafts, [dial.name]: typed })}
      />
      <Problem>{error}</Problem>
      <div className="row">
        <button
          className="main"
          disabled={!text.trim() || text === written || dial.name in missing_dials}
          onClick={() => use(dial.kind === "texts" ? lines : text)}
        >
          {text === written ? t`In use` : t`Use this format`}
        </button>
        {inUse && <button onClick={() => use()}>{t`Take the format off`}</button>}
      </div>
      <DialHelp dial={dial} idle={missing_dials[dial.name] ?? ""} />
    </div>
  );
}

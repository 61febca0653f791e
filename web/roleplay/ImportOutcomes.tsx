import "./roleplay.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { ImportResult } from "../api/roleplay";
import { Problem } from "../shared/Problem";
import * as actions from "../state/actions";
import { modelOf, useFeed } from "../state/server";
import { ImportReport } from "./ImportReport";
import { useImports } from "./imports";

const KINDS = {
  character: t`The character`,
  lorebook: t`The lorebook`,
  preset: t`The preset`,
  chat: t`The chat`,
  lesson: t`The lesson`,
};
const WHERE_IT_IS = {
  character: t`is in your library, under Roleplay`,
  lorebook: t`is in your library, under Roleplay`,
  preset: t`is among the presets`,
  chat: t`is saved`,
  lesson: t`is among the lessons, under Learn`,
};
const IN_USE = { ...WHERE_IT_IS, lorebook: t`is switched on`, preset: t`has set the dials` };

function Imported({ file, inUse }: { file: ImportResult; inUse: boolean }): ReactNode {
  const canOpen = useFeed((feed) => modelOf(feed) !== undefined);
  return (
    <div>
      <h3 className="row">
        <span>
          {KINDS[file.kind]} “<bdi>{file.name}</bdi>” {(inUse ? IN_USE : WHERE_IT_IS)[file.kind]}
          {inUse && file.kind === "lorebook" && file.earlier_versions && t`, in place of the earlier one of its name`}
        </span>
        {file.kind === "chat" && canOpen && (
          <button onClick={() => void actions.open(file.conversation)}>{t`Open it`}</button>
        )}
      </h3>
      {file.kind !== "lesson" && <ImportReport file={file} />}
    </div>
  );
}

/** What became of the files that were imported last. */
export function ImportOutcomes(): ReactNode {
  const { outcomes, busy } = useImports();
  if (!busy && outcomes.length === 0) return null;
  return (
    <section className="card import-results" aria-label={t`What was imported`} aria-busy={busy} aria-live="polite">
      {outcomes.map((outcome, index) =>
        "refusal" in outcome ? (
          <Problem key={index}>{t`Nothing was changed. ${outcome.refusal}`}</Problem>
        ) : (
          <Imported key={index} {...outcome} />
        ),
      )}
      <p>{busy ? t`Reading…` : <button onClick={() => useImports.setState({ outcomes: [] })}>{t`Close`}</button>}</p>
    </section>
  );
}

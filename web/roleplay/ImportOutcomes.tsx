import "./roleplay.css";

import type { ReactNode } from "react";

import type { ImportResult } from "../api/roleplay";
import { Problem } from "../shared/Problem";
import * as actions from "../state/actions";
import { modelOf, useFeed } from "../state/server";
import { ImportReport } from "./ImportReport";
import { useImports } from "./imports";

const WHERE_IT_IS = {
  character: "is in your library, under Roleplay",
  lorebook: "is in your library, under Roleplay",
  preset: "is among the presets",
  chat: "is saved",
  lesson: "is among the lessons, under Learn",
};
const IN_USE = { ...WHERE_IT_IS, lorebook: "is switched on", preset: "has set the dials" };

function Imported({ file, inUse }: { file: ImportResult; inUse: boolean }): ReactNode {
  const canOpen = useFeed((feed) => modelOf(feed) !== undefined);
  return (
    <div>
      <h3 className="row">
        <span>
          The {file.kind} “<bdi>{file.name}</bdi>” {(inUse ? IN_USE : WHERE_IT_IS)[file.kind]}
          {inUse && file.kind === "lorebook" && file.earlier_versions && ", in place of the earlier one of its name"}
        </span>
        {file.kind === "chat" && canOpen && (
          <button onClick={() => void actions.open(file.conversation)}>Open it</button>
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
    <section className="card import-results" aria-label="What was imported" aria-busy={busy} aria-live="polite">
      {outcomes.map((outcome, index) =>
        "refusal" in outcome ? (
          <Problem key={index}>{`Nothing was changed. ${outcome.refusal}`}</Problem>
        ) : (
          <Imported key={index} {...outcome} />
        ),
      )}
      <p>{busy ? "Reading…" : <button onClick={() => useImports.setState({ outcomes: [] })}>Close</button>}</p>
    </section>
  );
}

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Term } from "../shared/Term";
import { useModel } from "../state/server";
import { changeSetup, useSetup } from "../state/setup";

/** The system prompt stands at the top of the chat, as it does in the book. */
export function SystemPrompt(): ReactNode {
  const { thinks } = useModel();
  const system = useSetup((setup) => setup.system);
  const thinking = useSetup((setup) => setup.thinking);
  const raw = useSetup((setup) => setup.raw);
  return (
    <div className="system small">
      <Term
        means={t`Standing instructions that go to the model in front of every question. Edit them, or empty them.`}
      >{t`System prompt`}</Term>
      <textarea
        aria-label={t`System prompt`}
        placeholder={t`None of ours. The model's template may add its own.`}
        dir="auto"
        rows={1}
        disabled={raw}
        value={system}
        onChange={(event) => changeSetup({ system: event.target.value })}
      />
      <label className="row" title={t`Without its template the model gets your words alone, and continues them.`}>
        <input type="checkbox" checked={!raw} onChange={(event) => changeSetup({ raw: !event.target.checked })} />
        {t`Chat template`}
      </label>
      {thinks && !raw && (
        <label className="row">
          <input
            type="checkbox"
            checked={thinking}
            onChange={(event) => changeSetup({ thinking: event.target.checked })}
          />
          {t`Think first`}
        </label>
      )}
    </div>
  );
}

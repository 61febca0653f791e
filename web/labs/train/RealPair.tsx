import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { modelsApi } from "../../api/models";
import { shortName } from "../../shared/format";
import { once } from "../../state/once";
import { Problem } from "../../shared/Problem";
import { goTo } from "../../state/looking";
import { useAttempt } from "../../state/useAttempt";
import { Fold } from "../../shared/Fold";

const PAIR = ["HuggingFaceTB/SmolLM2-135M", "HuggingFaceTB/SmolLM2-135M-Instruct"];

/** A real model before and after it was taught to answer. */
export function RealPair(): ReactNode {
  const { attempt, error } = useAttempt();
  const open = (name: string): Promise<void> => modelsApi.switchTo({ name }).then(() => goTo("chat"));
  return (
    <Fold name="pair" title={t`Base and chat, on a real model`}>
      <p>
        <Trans>
          The first of these only continues text. The second is the same model after more training on conversations. Ask
          both the same, and then untick <b>Chat template</b> above the chat. Each is a download of 270 MB.
        </Trans>
      </p>
      <div className="row">
        {PAIR.map((name) => (
          <button key={name} onClick={() => void once("switch models", () => attempt(open(name)))}>
            {t`Open ${shortName(name)}`}
          </button>
        ))}
      </div>
      <Problem>{error}</Problem>
    </Fold>
  );
}

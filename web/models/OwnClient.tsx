import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";

import { roleplayApi } from "../api/roleplay";
import { Problem } from "../shared/Problem";
import { useList } from "../state/lists";

/** How to point SillyTavern, or any OpenAI client, at the wall. The key stays hidden, since this may be on a projector. */
export function OwnClient(): ReactNode {
  const { reply, error, attempt } = useList(roleplayApi.client());
  const [shown, setShown] = useState(false);
  return (
    <div className="own-client scrolls" tabIndex={0} role="group" aria-label={t`Your own client`}>
      <h2>{t`Point your own client at the wall`}</h2>
      <p>{t`Each request then shows live on the wall, with its book, the guesses for every token, the fields that had no effect, and what your client trimmed away.`}</p>
      <Problem>{error}</Problem>
      <dl className="card">
        <dt>{t`Base URL`}</dt>
        <dd>
          <code>{reply?.url}</code>
        </dd>
        <dt>{t`API key`}</dt>
        <dd className="row">
          <code>{shown ? reply?.key : "•".repeat(16)}</code>
          <button onClick={() => setShown(!shown)}>{shown ? t`Hide` : t`Show`}</button>
          {isSecureContext && (
            <button onClick={() => void attempt(navigator.clipboard.writeText(reply?.key ?? ""))}>{t`Copy`}</button>
          )}
          <button
            onClick={() =>
              confirm(t`Make a new key? Clients with the old one stop working.`) && void attempt(roleplayApi.renewKey())
            }
          >{t`Make a new key`}</button>
        </dd>
      </dl>
      <p className="small">{t`The key stays the same from launch to launch, and opens nothing but this endpoint.`}</p>
      <h3>{t`In SillyTavern`}</h3>
      <p>
        <Trans>
          <b>For every sampler, and odds:</b> under API Connections, choose Text Completion and the API type llama.cpp.
          Paste the key and the URL, and press Connect. Under Advanced Formatting, choose the templates that fit this
          model. Odds also need Streaming, and Request token probabilities under User Settings.
        </Trans>
      </p>
      <p>
        <Trans>
          <b>To let the wall apply the model's template:</b> choose Chat Completion and the source Custom
          (OpenAI-compatible). Further samplers, such as min_p, go under Additional Parameters.
        </Trans>
      </p>
    </div>
  );
}

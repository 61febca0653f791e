import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import type { Origin } from "../api/types";
import { inWords } from "../language/sentences";
import { count, plural } from "../shared/format";

/** What a client's request held that changed nothing and what it had trimmed away, or an imported chat's hidden messages. */
export function OriginNote({ origin }: { origin: Origin }): ReactNode {
  if (origin.from === "sillytavern") {
    return origin.before
      .filter(({ is_system }) => is_system)
      .map(({ mes }, index) => (
        <p key={index} className="small origin" dir="auto">
          <b>{t`Hidden from the model:`}</b> {mes}
        </p>
      ));
  }
  const { endpoint, no_effect, fell_out, passed_on } = origin;
  const fields = no_effect.flatMap((group) => group.fields);
  return (
    <div className="origin">
      {fell_out.count > 0 && (
        <details>
          <summary>
            <Trans>
              Since its last request, your client left out{" "}
              <b>{plural(fell_out.count, endpoint === "/v1/chat/completions" ? "message" : "line")}</b>
            </Trans>
          </summary>
          {fell_out.texts.map(({ role, text }, index) => (
            <p key={index} dir="auto">
              <span className="small">{role}</span> {text}
            </p>
          ))}
          {fell_out.count > fell_out.texts.length && (
            <p className="small">{t`And ${count(fell_out.count - fell_out.texts.length)} more.`}</p>
          )}
        </details>
      )}
      {passed_on && (
        <details>
          <summary>
            <Trans>
              <b>{plural(passed_on.length, "field")}</b> went to the server unexplained
            </Trans>
          </summary>
          <p>
            <code>{passed_on.join(", ")}</code>{" "}
            <span className="small">{t`It got them as your client sent them, and does not say what they did.`}</span>
          </p>
        </details>
      )}
      {fields.length > 0 && (
        <details>
          <summary>
            <Trans>
              <b>{plural(fields.length, "field")}</b> had no effect
            </Trans>
          </summary>
          {no_effect.map((group) => (
            <p key={group.why}>
              <code>{group.fields.join(", ")}</code> <span className="small">{inWords(group.why)}</span>
            </p>
          ))}
        </details>
      )}
    </div>
  );
}

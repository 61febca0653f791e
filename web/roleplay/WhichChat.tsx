import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useEffect } from "react";

import { Segments } from "../shared/Segments";
import { useFeed } from "../state/server";
import { useIsForNextChat, useTargetChoice } from "./usePlay";

const TARGETS = [
  [true, t`The next new chat`],
  [false, t`The open chat`],
] as const;

/** Says which chat gets the persona, lorebooks and preset that are chosen below it. */
export function WhichChat(): ReactNode {
  const forNext = useIsForNextChat();
  const title = useFeed((feed) => (feed.answers.size > 0 ? feed.storage.title : undefined));
  useEffect(() => () => useTargetChoice.setState({ openChat: false }), []);
  return (
    <section className="card which-chat" aria-label={t`Which chat this changes`}>
      <h3>{title === undefined ? t`These go to your new chat` : t`These go to`}</h3>
      {title !== undefined && (
        <>
          <Segments
            label={t`Which chat to change`}
            options={TARGETS}
            value={forNext}
            onChange={(next) => useTargetChoice.setState({ openChat: !next })}
          />
          <p className="small">
            <Trans>
              The open chat is “<bdi>{title}</bdi>”.{" "}
              {forNext ? t`It stays as it is.` : t`Each change is saved with it.`}
            </Trans>
          </p>
        </>
      )}
    </section>
  );
}

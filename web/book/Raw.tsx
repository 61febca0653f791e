import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Count } from "../api/book";
import { count, showControls } from "../shared/format";
import { useBookSetup } from "../state/useBookSetup";

const MOST_TOKENS_SHOWN = 10_000;

export function RawText({ book }: { book: Count }): ReactNode {
  return (
    <pre className="raw" dir="auto">
      {book.prompt}
    </pre>
  );
}

/** Every token that is sent, in its part's colour, with its id below it. */
export function RawTokens({ book }: { book: Count }): ReactNode {
  const { definition } = useBookSetup();
  const { prompt_ids: ids = [], token_texts: texts = [], token_kinds: kinds = [] } = book;
  return (
    <>
      <p className="raw-tokens">
        {kinds.slice(0, MOST_TOKENS_SHOWN).map((kind, at) => (
          <bdi key={at} data-kind={kind} data-id={ids[at]} title={definition(kind)?.label}>
            {showControls(texts[at] ?? "").replaceAll(" ", "·")}
          </bdi>
        ))}
      </p>
      {ids.length > MOST_TOKENS_SHOWN && (
        <p className="small">{t`${count(ids.length - MOST_TOKENS_SHOWN)} more follow. Raw text shows them all.`}</p>
      )}
    </>
  );
}

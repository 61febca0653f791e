import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import type { Count, CountedPart } from "../api/book";
import { count, plural } from "../shared/format";
import { useFeed, useModel, useShown } from "../state/server";
import { pathTo } from "../state/tree";
import { EditMessage } from "../answer/EditMessage";

const SHOWN_AT_EACH_END = 10;

/** The messages that are in the book. Of very many, those at its two ends. */
export function History({ messages, book }: { messages: CountedPart[]; book: Count }): ReactNode {
  const model = useModel();
  const answers = useFeed((feed) => feed.answers);
  const last = useShown();
  const [shown, setShown] = useState(SHOWN_AT_EACH_END);
  const [editing, setEditing] = useState<number>();
  const path = pathTo(answers, last);
  const hidden = Math.max(0, messages.length - shown - SHOWN_AT_EACH_END);

  const row = ({ message = 0, role = "user", text, tokens, next }: CountedPart): ReactNode => {
    const answer = path[Math.floor(message / 2)];
    return (
      <li key={message} className="message">
        <span className="tokens quiet">{count(tokens)}</span>
        <span className="small">{role === "user" ? t`You` : t`Model`}</span>
        {editing === message && answer ? (
          <EditMessage
            answer={answer}
            role={role === "user" ? role : "assistant"}
            onDone={() => setEditing(undefined)}
          />
        ) : (
          <button
            className="bare part-text"
            title={t`Edit, as a new branch`}
            dir="auto"
            onClick={() => setEditing(message)}
          >
            {next && <mark>{t`goes next`}</mark>} {text || t`(no text)`}
          </button>
        )}
      </li>
    );
  };

  return (
    <ol className="messages">
      {book.dropped_messages > 0 && (
        <li className="small">
          {t`${plural(book.dropped_messages, "earlier message")} of ${(model.engine.own_tokens ? "" : t`about `) + plural(book.dropped_tokens, "token")} dropped out. They are still in the chat, but the model no longer sees them.`}
        </li>
      )}
      {messages.length + book.dropped_messages === 0 && <li className="small">{t`Nothing has been said yet.`}</li>}
      {messages.slice(0, shown).map(row)}
      {hidden > 0 && (
        <li>
          <button onClick={() => setShown(2 * shown)}>{t`Show more of the ${count(hidden)} between`}</button>
        </li>
      )}
      {messages.slice(shown + hidden).map(row)}
    </ol>
  );
}

import { type ReactNode, useEffect, useState } from "react";

import type { Count } from "../api/book";
import { count, plural } from "../shared/format";
import { Segments } from "../shared/Segments";
import { Term } from "../shared/Term";
import { useNextBook } from "../state/nextBook";
import { useModel } from "../state/server";
import { BookBar } from "./BookBar";
import { Inserts } from "./Inserts";
import { Parts } from "./Parts";
import { ProbeView } from "./ProbeView";
import { RawText, RawTokens } from "./Raw";
import { Scale } from "./Scale";
import { useBookSetup } from "./useBookSetup";

const TABS = [
  ["parts", "Parts"],
  ["text", "Raw text"],
  ["tokens", "Tokens"],
  ["size", "Size and recall"],
] as const;

function WhatGoesNext({ book }: { book: Count }): ReactNode {
  const { definition } = useBookSetup();
  const going = book.parts.filter((part) => part.next);
  const messages = going.filter((part) => part.kind === "history").length;
  const names = going
    .filter((part) => part.kind !== "history")
    .map((part) => definition(part.kind)?.label.toLowerCase());
  const what = messages > 0 ? `the oldest ${plural(messages, "message")}` : `the ${names.join(" and ")}`;
  return (
    <p className="goes-next">
      {book.dropped_messages > 0 && `${plural(book.dropped_messages, "message")} have dropped out. `}
      {going.length > 0
        ? `After ${count(book.free)} more tokens, ${what} will go.`
        : "Nothing here is about to drop out."}
    </p>
  );
}

/** The next request, part by part. */
export function BookView(): ReactNode {
  const model = useModel();
  const book = useNextBook((next) => next.count);
  const error = useNextBook((next) => next.error);
  const planning = useNextBook((next) => next.planning);
  const fromClient = useNextBook((next) => next.fromClient);
  const [tab, setTab] = useState<(typeof TABS)[number][0]>("parts");
  useEffect(() => {
    useNextBook.setState({ withTokens: tab === "tokens" });
    return () => useNextBook.setState({ withTokens: false });
  }, [tab]);

  return (
    <>
      <div className="row">
        <h2 className="book-total">
          <Term means="Everything that is sent to the model for one request. It remembers nothing, so it gets all of this again each time.">
            {fromClient ? "Your client's book" : "The next book"}
          </Term>
          {book && (
            <>
              : {!model.engine.own_tokens && "about "}
              <b>{count(book.tokens)}</b> of {plural(book.context, "token")}
            </>
          )}
        </h2>
        <span className="push" />
        <Segments label="How to show the book" options={TABS} value={tab} onChange={setTab} />
      </div>
      {book && tab !== "size" && <BookBar book={book} labelled />}
      {(error ?? book?.problem) ? (
        <p className="problem" role="alert">
          {error ?? book?.problem}
        </p>
      ) : (
        book && tab !== "size" && !fromClient && <WhatGoesNext book={book} />
      )}
      {!model.engine.own_tokens && (
        <p className="small">
          {model.engine.label} keeps its tokenizer and template to itself. These counts are estimates, the ⟦marks⟧ stand
          for its template, and a fifth of its context is kept spare.
        </p>
      )}
      {book?.merged && <p className="small merged">{book.merged} Raw text shows the result.</p>}
      {planning && (
        <p className="small">
          This is a plan, in this model's tokens: it can take only {count(model.context)}, and asking uses that.
        </p>
      )}
      <div className="scrolls book" tabIndex={0} role="group" aria-label="The book">
        {tab === "parts" && book && <Inserts book={book} />}
        {tab === "parts" && !fromClient && <Parts book={book} />}
        {tab === "text" && book && <RawText book={book} />}
        {tab === "tokens" && book && <RawTokens book={book} />}
        {tab === "size" && <ProbeView />}
        {(tab === "size" || tab === "parts") && book && <Scale book={book} />}
      </div>
    </>
  );
}

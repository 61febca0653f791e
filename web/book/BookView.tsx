import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { bookApi, type Count } from "../api/book";
import { inWords } from "../language/sentences";
import { Reading } from "../reading/Reading";
import { count, listed, plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { Term } from "../shared/Term";
import type { Answer } from "../state/feed";
import { goTo, useLooking } from "../state/looking";
import { useNextBook } from "../state/nextBook";
import { useFeed, useModel } from "../state/server";
import { useBookSetup } from "../state/useBookSetup";
import { useDetail } from "../state/useDetail";
import { useReply } from "../state/useReply";
import { BookBar } from "./BookBar";
import { Inserts } from "./Inserts";
import { Parts } from "./Parts";
import { ProbeView } from "./ProbeView";
import { RawText, RawTokens } from "./Raw";
import { Scale } from "./Scale";
import { SentParts } from "./SentParts";
import { Steps } from "./Steps";

const SENT_TABS = [
  ["parts", t`Parts`],
  ["text", t`Raw text`],
  ["tokens", t`Tokens`],
] as const;
const COLOURS = [
  [false, t`By part`],
  [true, t`By surprise`],
] as const;
const TABS = [...SENT_TABS, ["size", t`Size and recall`]] as const;

/** Every token of the book, coloured by its part or by how much it surprises the model. */
function Tokens({ book }: { book: Count }): ReactNode {
  const { engine } = useModel();
  const [reads, setReads] = useDetail("by_surprise");
  const canRead = engine.abilities.includes("text_scoring");
  return (
    <>
      {canRead && <Segments label={t`What the colours show`} options={COLOURS} value={reads} onChange={setReads} />}
      {canRead && reads && book.prompt_ids ? <Reading source={{ ids: book.prompt_ids }} /> : <RawTokens book={book} />}
    </>
  );
}

function Total({ name, book }: { name: string; book: Count | undefined }): ReactNode {
  const { engine } = useModel();
  return (
    <h2 className="book-total">
      <Term
        means={t`Everything that is sent to the model for one request. It remembers nothing, so it gets all of this again each time.`}
      >
        {name}
      </Term>
      {book && (
        <>
          : {!engine.own_tokens && t`about `}
          <Trans>
            <b>{count(book.tokens)}</b> of {plural(book.context, "token")}
          </Trans>
        </>
      )}
    </h2>
  );
}

function Caveats({ book }: { book: Count | undefined }): ReactNode {
  const { engine } = useModel();
  return (
    <>
      {!engine.own_tokens && (
        <p className="small">
          {t`${engine.label} keeps its tokenizer and template to itself. These counts are estimates, the ⟦marks⟧ stand for its template, and a fifth of its context is kept spare.`}
        </p>
      )}
      {book?.merged && <p className="small merged">{`${inWords(book.merged)} ${t`Raw text shows the result.`}`}</p>}
    </>
  );
}

function WhatGoesNext({ book }: { book: Count }): ReactNode {
  const { definition } = useBookSetup();
  const going = book.parts.filter((part) => part.next);
  const messages = going.filter((part) => part.kind === "history").length;
  const names = going
    .filter((part) => part.kind !== "history")
    .map((part) => definition(part.kind)?.label.toLowerCase() ?? "");
  const what = messages > 0 ? t`the oldest ${plural(messages, "message")}` : t`the ${listed(names)}`;
  return (
    <p className="goes-next">
      {book.dropped_messages > 0 && t`${plural(book.dropped_messages, "message")} have dropped out. `}
      {going.length > 0
        ? t`After ${count(book.free)} more tokens, ${what} will go.`
        : t`Nothing here is about to drop out.`}
    </p>
  );
}

/** The next request, part by part. */
function NextBook(): ReactNode {
  const model = useModel();
  const book = useNextBook((next) => next.count);
  const problem = useNextBook((next) => next.error ?? next.count?.problem);
  const planning = useNextBook((next) => next.planning);
  const fromClient = useNextBook((next) => next.fromClient);
  const [chosen, setTab] = useDetail("book_as");
  const [tab] = TABS.find(([name]) => name === chosen) ?? TABS[0];

  return (
    <>
      <div className="row">
        <Total name={fromClient ? t`Your client's book` : t`The next book`} book={book} />
        <span className="push" />
        <Segments label={t`How to show the book`} options={TABS} value={tab} onChange={setTab} />
      </div>
      {book && tab !== "size" && <BookBar book={book} />}
      <Problem>{problem}</Problem>
      {!problem && book && tab !== "size" && !fromClient && <WhatGoesNext book={book} />}
      <Caveats book={book} />
      {planning && (
        <p className="small">{t`This is a plan, in this model's tokens: it can take only ${count(model.context)}, and asking uses that.`}</p>
      )}
      <div className="scrolls book" tabIndex={0} role="group" aria-label={t`The book`}>
        {tab === "parts" && book && <Inserts book={book} />}
        {tab === "parts" && !fromClient && <Parts book={book} />}
        {tab === "text" && book && <RawText book={book} />}
        {tab === "tokens" && book && <Tokens book={book} />}
        {tab === "size" && <ProbeView />}
        {tab === "size" && book && <Scale book={book} />}
      </div>
      <Steps />
    </>
  );
}

/** The request that one answer was written from. */
function SentBook({ id, question }: Pick<Answer, "id" | "question">): ReactNode {
  const [chosen, setTab] = useDetail("book_as");
  const [tab] = SENT_TABS.find(([name]) => name === chosen) ?? SENT_TABS[0];
  const { reply: book, error, waiting } = useReply(tab === "tokens", (withTokens) => bookApi.sent(id, withTokens));
  return (
    <>
      <div className="row">
        <Total name={t`The book that was sent`} book={book} />
        <span className="push" />
        <Segments label={t`How to show the book`} options={SENT_TABS} value={tab} onChange={setTab} />
      </div>
      <div className="sent-for">
        <span className="quiet" dir="auto">{t`For “${question}”`}</span>
        <button onClick={() => goTo("book")}>{t`Edit the next book`}</button>
      </div>
      {book && <BookBar book={book} />}
      <Problem>{error}</Problem>
      <Caveats book={book} />
      <div className="scrolls book" tabIndex={0} role="group" aria-label={t`The book`} aria-busy={waiting}>
        {tab === "parts" && book && <SentParts book={book} />}
        {tab === "text" && book && <RawText book={book} />}
        {tab === "tokens" && book && <Tokens book={book} />}
      </div>
    </>
  );
}

/** The book of the answer whose id is the address's section, or else the next one. */
export function BookView(): ReactNode {
  const id = Number(useLooking((looking) => looking.section));
  const question = useFeed((feed) => feed.answers.get(id)?.question);
  return question === undefined ? <NextBook /> : <SentBook key={id} id={id} question={question} />;
}

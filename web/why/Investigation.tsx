import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import type { Selected } from "../api/why";
import { CsvButton } from "../shared/CsvButton";
import { duration, plural, standingText } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Term } from "../shared/Term";
import { look } from "../state/looking";
import { useDetail } from "../state/useDetail";
import { AfterEdits } from "./AfterEdits";
import { PaintedParts } from "./PaintedParts";
import { PaintLegend } from "./PaintLegend";
import { PieceTools } from "./PieceTools";
import { Rival } from "./Rival";
import { useWhy } from "./useWhy";
import { Verdict } from "./Verdict";

const LIMITS = t`The model really runs again without each piece, and with it alone. That shows what these odds depend on, not how the model reasons or whether it is right. Pieces that matter only together can look idle, and a cut sentence is itself a strange text.`;

interface Props {
  selected: Selected;
  served: boolean;
  /** The choice of how much of the answer to explain. */
  children: ReactNode;
}

/** The painted book, and what the user tries out on it. On a `served` engine each measurement is a request. */
export function Investigation({ selected, served, children }: Props): ReactNode {
  const [open, setOpen] = useDetail("words_of");
  const [stopped, setStopped] = useState(false);
  const [chosen, setChosen] = useDetail("piece");
  const [edits, setEdits] = useDetail("edits");
  const { book, error } = useWhy(selected, open, !stopped, !served);
  if (!book && !error) return <p className="waiting quiet" data-working>{t`Reading the book…`}</p>;
  if (!book) {
    return (
      <>
        <Problem>{error}</Problem>
        <Rival selected={selected} />
      </>
    );
  }
  const piece = book.pieces.find(({ id }) => id === chosen);
  const opened = book.parts.flatMap(({ runs }) =>
    runs.flatMap((run) => (run.piece === run.sentence ? [] : run.sentence)),
  );
  const changes = Object.keys(edits).length;
  const edit = (id: string, text: string | undefined): void => {
    const others = Object.entries(edits).filter(([other]) => other !== id);
    setEdits(Object.fromEntries(text === undefined ? others : [...others, [id, text]]));
  };
  const openSentence = (id: string): void => {
    setOpen([...open, id]);
    setStopped(false);
  };

  return (
    <>
      <p className="finding" role="status">
        {book.verdict && <Verdict book={book} />}{" "}
        {book.verdict?.kind === "weights" && !served && (
          <button onClick={() => look({ tab: "parts" })}>{t`Where in the weights?`}</button>
        )}
      </p>
      <div className="why-selected">
        <q dir="auto">{book.answer.trim() || book.answer}</q> <b>{standingText(book.logprob, book.lead)}</b>
        {children}
      </div>
      <Rival selected={selected} />
      {!book.done && (
        <div className="row small">
          <progress value={book.progress} aria-label={t`Measured so far`} />
          {stopped ? t`Stopped.` : t`About ${served ? plural(book.requests, "request") : duration(book.ms_left)} left.`}
          <button className="push" onClick={() => setStopped(!stopped)}>
            {stopped ? t`Go on measuring` : t`Stop measuring`}
          </button>
        </div>
      )}
      <Problem>{error}</Problem>
      <div className="why-book scrolls" tabIndex={0} role="group" aria-label={t`The book, painted`}>
        <PaintedParts book={book} edits={edits} chosen={chosen} onChoose={setChosen} />
      </div>
      {piece ? (
        <section className="chosen-piece" aria-label={t`The chosen piece`}>
          <PieceTools
            key={piece.id}
            piece={piece}
            edit={edits[piece.id]}
            onEdit={(text) => edit(piece.id, text)}
            onOpen={piece.grain === "sentence" && !opened.includes(piece.id) ? () => openSentence(piece.id) : undefined}
          />
          <AfterEdits
            selected={selected}
            open={[...new Set(opened)]}
            edits={changes > 0 ? edits : { [piece.id]: "" }}
            name={changes > 0 ? t`After ${plural(changes, "change")}` : t`Without it`}
          />
        </section>
      ) : (
        <p className="row small">
          <PaintLegend underlined={t`gives the answer by itself`} />
        </p>
      )}
      <div className="row small why-foot">
        <Term means={LIMITS}>{t`What this shows`}</Term>
        {piece && piece.id in edits && <button onClick={() => edit(piece.id, undefined)}>{t`Put it back`}</button>}
        {changes > 1 && <button onClick={() => setEdits({})}>{t`Put all back`}</button>}
        <CsvButton
          name="why"
          rows={book.pieces.map((one) => ({ ...one, answer: book.answer, logprob: book.logprob }))}
          columns={[
            "part",
            "grain",
            "text",
            "logprob_without",
            "logprob_alone",
            "answer",
            "logprob",
            ...(book.rival === undefined ? [] : (["lead_without", "lead_alone"] as const)),
          ]}
        />
      </div>
    </>
  );
}

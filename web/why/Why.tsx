import "./why.css";

import { type ReactNode, useState } from "react";

import type { Selected } from "../api/why";
import { duration } from "../shared/format";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { Term } from "../shared/Term";
import type { Target } from "../state/useFocus";
import { ChosenPiece } from "./ChosenPiece";
import { PaintedParts } from "./PaintedParts";
import { type Reach, REACHES, select } from "./selection";
import { useWhy } from "./useWhy";
import { oddsOf, Verdict } from "./Verdict";

const LIMITS =
  "The model really runs again without each piece, and with it alone. That shows what these odds depend on, not how the model reasons or whether it is right. Pieces that matter only together can look idle, and a cut sentence is itself a strange text.";

function Investigation({ selected }: { selected: Selected }): ReactNode {
  const [open, setOpen] = useState<string[]>([]);
  const [stopped, setStopped] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const { book, error } = useWhy(selected, open, !stopped);
  if (!book) return error ? <Problem>{error}</Problem> : <p className="waiting quiet">Reading the book…</p>;
  const piece = book.pieces.find(({ id }) => id === chosen);
  const openSentence = (id: string): void => {
    setOpen((before) => (before.includes(id) ? before : [...before, id]));
    setStopped(false);
  };

  return (
    <>
      <p className="why-selected" dir="auto">
        <q>{book.answer.trim() || book.answer}</q> <b>{oddsOf(book.logprob)}</b>
      </p>
      <p className="why-verdict" role="status">
        {book.verdict && <Verdict book={book} />}
      </p>
      {!book.done && (
        <div className="row small">
          <progress value={book.progress} aria-label="Measured so far" />
          {stopped ? "Stopped." : `About ${duration(book.ms_left)} left.`}
          <button className="push" onClick={() => setStopped(!stopped)}>
            {stopped ? "Go on measuring" : "Stop measuring"}
          </button>
        </div>
      )}
      <Problem>{error}</Problem>
      <div className="why-book scrolls" tabIndex={0} role="group" aria-label="The book, painted">
        <PaintedParts
          book={book}
          chosen={chosen}
          onChoose={(id, sentence) => {
            // Another tab may have opened this word's sentence, and the server may have forgotten that since.
            if (sentence && sentence !== id) openSentence(sentence);
            setChosen(id);
          }}
        />
      </div>
      {piece ? (
        <ChosenPiece selected={selected} open={open} piece={piece}>
          {piece.grain === "sentence" && !open.includes(piece.id) && (
            <button className="push" onClick={() => openSentence(piece.id)}>
              Its words
            </button>
          )}
        </ChosenPiece>
      ) : (
        <p className="row small">
          <span className="why-piece" data-way="helps" data-marked>
            likelier
          </span>
          <span className="why-piece" data-way="hinders" data-marked>
            less likely
          </span>
          <span className="why-piece" data-suffices>
            enough alone
          </span>
          <Term means={LIMITS}>What this shows</Term>
        </p>
      )}
    </>
  );
}

/** Which words of the book made the model say this? */
export function Why({ target }: { target: Target }): ReactNode {
  const [reach, setReach] = useState<Reach>("word");
  const selected = select(target, reach);
  // A selection that grew with each token would start its work again and again.
  const waits = reach !== "word" && !target.of.ending;
  return (
    <>
      <div className="funnel-tools">
        <Segments label="What to explain" options={REACHES} value={reach} onChange={setReach} />
      </div>
      {waits ? (
        <p className="waiting quiet">This starts when the answer ends.</p>
      ) : (
        <Investigation key={JSON.stringify(selected)} selected={selected} />
      )}
    </>
  );
}

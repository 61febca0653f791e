import { t } from "@lingui/core/macro";
import { group } from "d3-array";
import type { CSSProperties, ReactNode } from "react";

import type { Edits, PaintedBook, WhyPiece } from "../api/why";
import { asWritten } from "../language/sentences";
import { standingText } from "../shared/format";

// Paint is at full strength for the piece that matters most, unless even that changes the odds less than tenfold.
const LEAST_FULL_EFFECT = Math.LN10;
const MARKED_FROM = Math.LN2;
const SPEAKERS: Record<string, string> = { user: t`You, earlier`, assistant: t`The model, earlier` };

type Runs = PaintedBook["parts"][number]["runs"];

interface Props {
  book: PaintedBook;
  edits: Edits;
  chosen: string | undefined;
  onChoose: (piece: string) => void;
}

/** The book, with each piece painted by how much likelier, or less likely, it made the selection. */
export function PaintedParts({ book, edits, chosen, onChoose }: Props): ReactNode {
  const byId = new Map(book.pieces.map((piece) => [piece.id, piece]));
  const effectOf = ({ logprob_without, lead_without }: WhyPiece): number =>
    logprob_without === null ? 0 : (book.lead ?? book.logprob) - (lead_without ?? logprob_without);
  const full = book.pieces.reduce(
    (most, piece) => (piece.frame || piece.grain === "part" ? most : Math.max(most, Math.abs(effectOf(piece)))),
    LEAST_FULL_EFFECT,
  );

  const chosenSentence =
    book.parts.flatMap(({ runs }) => runs).find(({ piece }) => piece === chosen)?.sentence ?? chosen;

  /** A click on a word chooses its sentence first. A word that is not measured yet has its sentence's paint. */
  function paint(id: string, sentence = id, name?: string): ReactNode {
    const [piece, around] = [byId.get(id), byId.get(sentence)];
    if (!piece || !around) return null;
    const effect = effectOf(piece.logprob_without === null ? around : piece);
    const choose = (): void => onChoose(chosen !== id && chosenSentence === sentence ? id : sentence);
    const edit = edits[id];
    return (
      // A button would not break across lines.
      <span
        role="button"
        tabIndex={0}
        className="why-piece"
        aria-pressed={chosen === id}
        data-way={effect < 0 ? "hinders" : "helps"}
        data-marked={piece.logprob_without !== null && Math.abs(effect) > Math.max(MARKED_FROM, full / 4)}
        data-suffices={piece.suffices}
        data-waiting={piece.logprob_without === null && !book.done}
        style={{ "--strength": `${Math.min(100, (100 * Math.abs(effect)) / full)}%` } as CSSProperties}
        title={t`Without it: ${standingText(piece.logprob_without, piece.lead_without)}`}
        onClick={choose}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          event.stopPropagation();
          choose();
        }}
      >
        {edit === undefined ? (name ?? piece.text) : <del>{name ?? piece.text}</del>}
        {edit && <ins>{edit}</ins>}
      </span>
    );
  }

  // A sentence that is edited shows whole, even if its words were open.
  function paintSentence(id: string, runs: Runs): ReactNode {
    if (runs[0]?.piece === id || id in edits) return paint(id);
    return (
      <span className="why-sentence" data-chosen={chosen === id} data-suffices={byId.get(id)?.suffices}>
        {runs.map((run, at) => (
          <span key={run.piece}>
            {at > 0 && run.gap}
            {paint(run.piece, id)}
          </span>
        ))}
      </span>
    );
  }

  return book.parts.map(({ label, role, piece, runs }, index) => {
    const name = (byId.get(runs[0]?.piece ?? "")?.part === "history" && SPEAKERS[role]) || asWritten(label);
    return (
      <section key={index} className="why-part" data-struck={piece !== null && piece in edits}>
        <h3 className="small">{piece ? paint(piece, piece, name) : name}</h3>
        <p dir="auto">
          {[...group(runs, (run) => run.sentence)].map(([id, own]) => (
            <span key={id}>
              {own[0]?.gap}
              {paintSentence(id, own)}
            </span>
          ))}
        </p>
      </section>
    );
  });
}

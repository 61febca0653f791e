import type { CSSProperties, ReactNode } from "react";

import type { PaintedBook, WhyPiece } from "../api/why";
import { oddsOf } from "./Verdict";

// Paint is at full strength for the piece that matters most, unless even that changes the odds less than tenfold.
const LEAST_FULL_EFFECT = Math.LN10;
const MARKED_FROM = Math.LN2;
const SPEAKERS: Record<string, string> = { user: "You, earlier", assistant: "The model, earlier" };

interface Props {
  book: PaintedBook;
  chosen: string | undefined;
  onChoose: (piece: string, sentence: string | undefined) => void;
}

/** The book, with each piece painted by how much likelier, or less likely, it made the selection. */
export function PaintedParts({ book, chosen, onChoose }: Props): ReactNode {
  const byId = new Map(book.pieces.map((piece) => [piece.id, piece]));
  const effectOf = ({ logprob_without }: WhyPiece): number => book.logprob - (logprob_without ?? book.logprob);
  const full = book.pieces.reduce(
    (most, piece) => (piece.frame || piece.grain === "part" ? most : Math.max(most, Math.abs(effectOf(piece)))),
    LEAST_FULL_EFFECT,
  );

  function paint(id: string, sentence?: string, name?: string): ReactNode {
    const piece = byId.get(id);
    if (!piece) return null;
    const effect = effectOf(piece);
    const choose = (): void => onChoose(id, sentence);
    return (
      // A button would not break across lines.
      <span
        role="button"
        tabIndex={0}
        className="why-piece"
        aria-pressed={chosen !== undefined && [id, sentence].includes(chosen)}
        data-way={effect < 0 ? "hinders" : "helps"}
        data-marked={Math.abs(effect) > Math.max(MARKED_FROM, full / 4)}
        data-suffices={piece.suffices}
        data-waiting={piece.logprob_without === null && !book.done}
        style={{ "--strength": `${Math.min(100, (100 * Math.abs(effect)) / full)}%` } as CSSProperties}
        title={`Without it: ${oddsOf(piece.logprob_without)}`}
        onClick={choose}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          event.stopPropagation();
          choose();
        }}
      >
        {name ?? piece.text}
      </span>
    );
  }

  return book.parts.map(({ label, role, piece, runs }, index) => {
    const name = (byId.get(runs[0]?.piece ?? "")?.part === "history" && SPEAKERS[role]) || label;
    return (
      <section key={index} className="why-part">
        <h3 className="small">{piece ? paint(piece, undefined, name) : name}</h3>
        <p dir="auto">
          {runs.map((run) => (
            <span key={run.piece}>
              {run.gap}
              {paint(run.piece, run.sentence)}
            </span>
          ))}
        </p>
      </section>
    );
  });
}

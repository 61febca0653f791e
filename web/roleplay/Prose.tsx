import type { ReactNode } from "react";

/** Text as it is read, with *actions* in italics. Any HTML in it stays text. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/(\*\*[^*\n]+\*\*|\*[^*\n]+\*)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith("**") ? <b key={index}>{piece.slice(2, -2)}</b> : <em key={index}>{piece.slice(1, -1)}</em>;
  });
}

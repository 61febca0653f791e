// Which words made it say that, what another prompt or model makes of an answer, and the odds of any text.
import type { Place } from "./client";
import { at, client, download, read, reply, type Schemas } from "./transport";

export type PaintedBook = Schemas["PaintedBook"];
export type WhyProgress = Schemas["WhyEvent"];
export type WhyPiece = Schemas["WhyPiece"];
export type PlainGuess = Schemas["PlainGuess"];
export type TokenBothWays = Schemas["TokenBothWays"];
export type Diff = Schemas["Diff"];
export type OtherSide = Schemas["OtherSide"];
export type TextToRead = Schemas["ScoreRequest"];
export type ScoredText = Schemas["ScoredText"];
export type Table = Schemas["CsvRequest"]["rows"];

/** A new text for each piece's id. An empty one strikes it out. */
export type Edits = Record<string, string>;

/** Some tokens of one answer, from its place on, and any rival to set them against. */
export interface Selected extends Place, Pick<Schemas["SelectionRequest"], "rather_than" | "rather_than_id"> {
  tokens: number;
}

export const whyApi = {
  work: ({ answer, ...body }: Selected, open: string[], signal: AbortSignal) =>
    reply(client.POST("/api/answers/{answer}/why", { ...at({ answer }), body: { ...body, open }, signal })),
  requests: ({ answer, ...body }: Selected) =>
    read("post", "/api/answers/{answer}/why/requests", { ...at({ answer }), body }),
  edited: ({ answer, ...body }: Selected, open: string[], edits: Edits) =>
    read("post", "/api/answers/{answer}/why/edits", { ...at({ answer }), body: { ...body, open, edits } }),
  diff: (answer: number, body: OtherSide) => read("post", "/api/answers/{answer}/diff", { ...at({ answer }), body }),
  read: (body: TextToRead) => read("post", "/api/score", { body }),
  saveCsv: (name: string, rows: Table) =>
    download(`${name}.csv`, client.POST("/api/csv", { body: { rows }, parseAs: "blob" })),
};

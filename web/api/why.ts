// Which words made it say that.
import type { Place } from "./client";
import { at, client, reply, type Schemas } from "./transport";

export type PaintedBook = Schemas["PaintedBook"];
export type WhyPiece = Schemas["WhyPiece"];
export type GuessWithout = Schemas["WithoutPiece"]["guesses"][number];

/** Some tokens of one answer, from its place on. */
export interface Selected extends Place {
  tokens: number;
}

export const whyApi = {
  work: ({ answer, position, tokens }: Selected, open: string[]) =>
    reply(client.POST("/api/answers/{answer}/why", { ...at({ answer }), body: { position, tokens, open } })),
  without: ({ answer, position, tokens }: Selected, open: string[], piece: string) =>
    reply(
      client.POST("/api/answers/{answer}/why/piece", { ...at({ answer }), body: { position, tokens, open, piece } }),
    ),
};

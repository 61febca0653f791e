// The labs, and looking inside a token.
import type { Place } from "./client";
import { at, client, fileBody, reply, type Schemas } from "./transport";
import type { Dials } from "./types";

export type Box = Schemas["TokenBox"];
export type Split = Schemas["Split"];
export type VocabularyHead = Schemas["VocabularyHead"];
export type Splits = Schemas["Splits"];
export type TextCount = Schemas["TextCount"];
export type MergeStep = Schemas["MergeStep"];
export type Pair = Schemas["Pair"];
export type Training = Schemas["Training"];
export type Verdict = Schemas["Verdict"];
export type Draws = Schemas["Draws"];
export type LoopStep = Schemas["LoopStep"];
export type DeviceFigures = Schemas["DeviceFigures"];
export type CostQuery = Schemas["CostRequest"];
export type StepCost = Schemas["StepCost"];
export type Cost = Schemas["Cost"];
export type LensView = Schemas["Lens"];
export type AttentionView = Schemas["Attention"];

type Given<Request> = { [Field in keyof Request]-?: NonNullable<Request[Field]> };

/** A lab's text, and the tokens picked after it. */
export type Passage = Given<Schemas["PassageRequest"]>;
export type AnswerKey = Given<Pick<Schemas["DrawRequest"], "right" | "wrong">>;
/** A token on the wall, or the one after a lab's text. */
export type Spot = Place | Passage;

const lensesUnderWay = new Map<string, Promise<LensView>>();

/** The picture and the panel ask for one token at the same moment, and it costs a pass, so they share a request. */
function lens(spot: Spot): Promise<LensView> {
  const key = JSON.stringify(spot);
  const asked =
    lensesUnderWay.get(key) ??
    reply(
      "answer" in spot
        ? client.POST("/api/answers/{answer}/lens", {
            ...at({ answer: spot.answer }),
            body: { position: spot.position },
          })
        : client.POST("/api/labs/lens", { body: spot }),
    ).finally(() => lensesUnderWay.delete(key));
  lensesUnderWay.set(key, asked);
  return asked;
}

export const labApi = {
  tokens: (texts: string[]) => reply(client.POST("/api/labs/tokens", { body: { texts } })),
  count: (file: Blob) => reply(client.POST("/api/labs/count", fileBody(file))),
  merges: (body: Schemas["MergesRequest"]) => reply(client.POST("/api/labs/merges", { body })),
  bpe: (body: Schemas["TrainingRequest"]) => reply(client.POST("/api/labs/bpe", { body })),

  next: (passage: Passage, settings: Dials[], seed: number | null = 0) =>
    reply(client.POST("/api/labs/next", { body: { ...passage, settings, seed } })),
  draw: (passage: Passage, dials: Dials, key?: AnswerKey) =>
    reply(client.POST("/api/labs/draw", { body: { ...passage, dials, ...key } })),
  step: (body: Passage) => reply(client.POST("/api/labs/step", { body })),
  cost: (body: CostQuery) => reply(client.POST("/api/labs/cost", { body })),

  lens,
  attention: (spot: Spot, layer: number | null, head: number | null) =>
    reply(
      "answer" in spot
        ? client.POST("/api/answers/{answer}/attention", {
            ...at({ answer: spot.answer }),
            body: { position: spot.position, layer, head },
          })
        : client.POST("/api/labs/attention", { body: { ...spot, layer, head } }),
    ),
};

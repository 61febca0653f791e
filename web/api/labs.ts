// The labs, and looking inside a token.
import type { Place } from "./client";
import { at, client, fileBody, read, type Read, reply, type Schemas } from "./transport";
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

export const labApi = {
  tokens: (texts: string[]) => read("post", "/api/labs/tokens", { body: { texts } }),
  count: (file: Blob) => reply(client.POST("/api/labs/count", fileBody(file))),
  merges: (body: Schemas["MergesRequest"]) => read("post", "/api/labs/merges", { body }),
  bpe: (body: Schemas["TrainingRequest"]) => read("post", "/api/labs/bpe", { body }),

  next: (passage: Passage, settings: Dials[], seed: number | null = 0) =>
    read("post", "/api/labs/next", { body: { ...passage, settings, seed } }),
  draw: (passage: Passage, dials: Dials, seed: number | null, key?: AnswerKey) =>
    read("post", "/api/labs/draw", { body: { ...passage, dials, seed, ...key } }),
  step: (body: Passage) => read("post", "/api/labs/step", { body }),
  cost: (body: CostQuery) => read("post", "/api/labs/cost", { body }),

  lens: (spot: Spot): Read<LensView> =>
    "answer" in spot
      ? read("post", "/api/answers/{answer}/lens", {
          ...at({ answer: spot.answer }),
          body: { position: spot.position },
        })
      : read("post", "/api/labs/lens", { body: spot }),
  attention: (spot: Spot, layer: number | null, head: number | null): Read<AttentionView> =>
    "answer" in spot
      ? read("post", "/api/answers/{answer}/attention", {
          ...at({ answer: spot.answer }),
          body: { position: spot.position, layer, head },
        })
      : read("post", "/api/labs/attention", { body: { ...spot, layer, head } }),
};

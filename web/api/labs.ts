// The labs, and looking inside a token. docs/api.md describes each field.
import type { PartKind } from "./book";
import { call, type Place, upload } from "./client";
import type { Dials, Inspection, NamedToken, Token } from "./types";

export interface Box extends NamedToken {
  piece: boolean;
}

export interface Split {
  count: number;
  words: { text: string; tokens: Box[] }[];
}

export interface VocabularyHead {
  name: string;
  label: string;
  size: number;
  merges: boolean;
}

export type Splits = VocabularyHead & { texts: Split[] };

export interface TextCount {
  characters: number;
  words: number;
  vocabularies: (VocabularyHead & { count: number })[];
}

export interface MergeStep {
  rank: number | null;
  tokens: Box[];
}

export interface Pair {
  left: string;
  right: string;
  count: number;
}

export interface Training {
  merges: Pair[];
  pairs: Pair[];
  words: { count: number; symbols: string[] }[];
  word_count: number;
  alphabet: string[];
  test: { text: string; known: boolean }[][];
}

/** A lab's text, and the tokens picked after it. */
export interface Passage {
  text: string;
  picked: number[];
}

export interface AnswerKey {
  right: string[];
  wrong: string[];
}

export type Verdict = "right" | "wrong" | "junk";

export interface Draws {
  samples: number;
  groups: (NamedToken & { count: number; p: number; goes_on?: string; verdict?: Verdict })[];
  totals: Record<Verdict, number> | null;
}

export interface LoopStep {
  passed: NamedToken[];
  cached: number;
  layers: number;
  weight_bytes_read: number;
  cache_bytes_read: number;
  cache_bytes: number;
  ms: number;
  token: Token;
}

export interface DeviceFigures {
  memory_gb: number;
  bandwidth_gbs: number;
  tflops: number;
}

export interface CostQuery extends Partial<DeviceFigures> {
  model: string;
  config: string | null;
  bits: number;
  device: string;
  devices: number;
  context: number;
}

export interface StepCost {
  reading_ms: number;
  computing_ms: number;
  bound: "memory" | "compute";
}

export interface Cost {
  model: string;
  weights: number;
  weights_estimated: boolean;
  weight_bytes: number;
  kv_bytes_per_token: number;
  context: number;
  cache_bytes: number;
  device: DeviceFigures & { name: string };
  memory_bytes: number;
  fits: boolean;
  prefill: StepCost;
  prefill_ms: number;
  decode: StepCost;
  decode_ms: number;
}

export interface LensView {
  token: NamedToken;
  layers: { top: (NamedToken & { p: number })[]; p: number; rank: number }[];
}

export interface AttentionView {
  layers: number;
  heads: number;
  texts: string[];
  shares: number[];
}

export interface Without {
  parts: { kind: PartKind; label: string; text: string }[];
  guesses: (NamedToken & { p: number; p_without: number })[] | null;
}

/** A token on the wall, or the one after a lab's text. */
export type Spot = Place | Passage;

function callAbout<Reply>(spot: Spot, verb: string, body: object = {}): Promise<Reply> {
  return "answer" in spot
    ? call(`answers/${spot.answer}/${verb}`, { position: spot.position, ...body })
    : call(`labs/${verb}`, { ...spot, ...body });
}

export const labApi = {
  tokens: (texts: string[]): Promise<{ vocabularies: Splits[] }> => call("labs/tokens", { texts }),
  count: (file: Blob): Promise<TextCount> => upload("labs/count", file),
  merges: (query: { vocabulary: string; word: string }): Promise<{ steps: MergeStep[] }> => call("labs/merges", query),
  bpe: (query: { text: string; merges: number; test: string }): Promise<Training> => call("labs/bpe", query),

  next: (
    passage: Passage,
    settings: Dials[],
    seed: number | null = 0,
  ): Promise<{ picked: Token[]; funnels: Inspection[] }> => callAbout(passage, "next", { settings, seed }),
  draw: (passage: Passage, dials: Dials, key: AnswerKey): Promise<Draws> =>
    callAbout(passage, "draw", { dials, ...key }),
  step: (passage: Passage): Promise<LoopStep> => callAbout(passage, "step"),
  cost: (query: CostQuery): Promise<Cost> => call("labs/cost", query),

  lens: (spot: Spot): Promise<LensView> => callAbout(spot, "lens"),
  attention: (spot: Spot, layer: number | null, head: number | null): Promise<AttentionView> =>
    callAbout(spot, "attention", { layer, head }),
  without: (place: Place, part: number | null): Promise<Without> => callAbout(place, "without", { part }),
};

// The server's JSON. docs/api.md describes each field.
import type { Note, NoteTrip, PartKind, Probe, Setup } from "./book";

/** Null where a served engine does not report them. */
export type Odds = number | null;
/** The least and the most that a figure can be. Null if nothing is known of it. */
export type Range = [number, number] | null;

export type DialValue = number | string | string[] | number[] | Record<string, number> | null;
export type Dials = Record<string, DialValue>;

export interface DialDefinition {
  name: string;
  kind: "number" | "whole" | "text" | "texts" | "tokens" | "biases";
  label: string;
  group: string;
  stage: string;
  slider: { min: number; max: number; step: number };
  limits: { min: number; max: number; above_min: boolean };
  does: string;
  too_much: string;
}

export interface StageDefinition {
  name: string;
  label: string;
  cuts: boolean;
  idle_when_greedy: string;
  idle_under_mirostat: string;
}

export interface DialTable {
  dials: DialDefinition[];
  defaults: Dials;
  stages: StageDefinition[];
  orders: { name: string; label: string; stages: string[] }[];
}

export interface Preset {
  name: string;
  dials: Dials;
  saved: boolean;
}

export interface Engine {
  kind: "builtin" | "vllm" | "llama-server" | "ollama" | "openai";
  label: string;
  host: string | null;
  every_score: boolean;
  odds: boolean;
  own_tokens: boolean;
  goes_on: boolean;
  missing_dials: Record<string, string>;
}

export interface Model {
  name: string;
  source: string;
  revision: string | null;
  engine: Engine;
  weights: number;
  weight_bytes: number;
  vocabulary: number;
  context: number;
  system_prompt: string | null;
  chats: boolean;
  thinks: boolean;
}

export interface Loading {
  state: "starting" | "downloading" | "packing" | "warming_up" | "starting_engine";
  name?: string;
  what?: string;
  done?: number;
  total?: number;
}

export type Status = { notices?: string[]; error?: string } & (
  Loading | { state: "off" } | { state: "failed" } | { state: "ready"; model: Model; switching: Loading | null }
);

export interface NamedToken {
  id: number;
  text: string;
}

export interface Guess extends NamedToken {
  p: Odds;
  p_after: Odds;
}

export interface Token extends Guess {
  adds: string;
  unfinished: boolean;
  part: "answer" | "reasoning" | "marker";
  picked_by: "greedy" | "dice" | "hand" | "leash";
  p_expected: Odds;
  rank: number | null;
  surprise: number | null;
  torn: boolean;
  top: Guess[];
  rest: Odds;
  rest_after: Odds;
  rest_count: number;
}

export interface Timing {
  first_token_ms: number | null;
  total_ms: number;
  tokens_per_second: number | null;
  cached_tokens: number | null;
  counted_tokens: number | null;
}

export interface Loop {
  begin: number;
  again: number;
  repeats: number;
}

export interface Leash {
  loop_repeats: number | null;
  reasoning_tokens: number | null;
}

export interface Prefill {
  done: number;
  total: number;
  ms_left: number;
}

export interface Ending {
  stop: "end" | "length" | "context" | "stop_string" | "stopped" | "typed" | "error" | "loop" | "cut" | "imported";
  why: string;
  text: string;
  loop: Loop | null;
  timing: Timing;
}

export interface StageTotals {
  name: string;
  tokens: number;
  acted: number;
  changed_favourite: number;
  skipped: string | null;
}

export interface Summary {
  log10_p: number | null;
  log10_p_after: number | null;
  first_cut: number | null;
  not_favourite: number;
  stages: StageTotals[];
}

export interface Pace {
  paused: boolean;
  delay_ms: number;
}

export type Origin =
  | { from: "sillytavern"; before: { is_system: boolean; mes?: string }[] }
  | {
      from: "client";
      endpoint: string;
      no_effect: { fields: string[]; why: string }[];
      fell_out: { count: number; texts: { role: string; text: string }[] };
    };

export interface AnswerHead {
  origin?: Origin;
  id: number;
  parent: number | null;
  fork: { answer: number; position: number } | null;
  question: string;
  prefill: string;
  thinking: boolean;
  dials: Dials;
  seed: number;
  model: { name: string; revision: string | null };
  context: number;
  dropped: { messages: number; parts: PartKind[] };
  prompt_tokens: number;
  length: number;
  note_trip: NoteTrip | null;
}

export interface WholeAnswer extends AnswerHead, Omit<Ending, "stop"> {
  stop: Ending["stop"] | null;
  system: string | null;
  book: Setup;
  tokens: Token[];
  summary: Summary;
}

export interface ConversationOutline {
  id: number;
  title: string;
  answers: (AnswerHead & { ending: Ending | null })[];
  notes: Note[];
}

export interface Storage {
  conversation: number | null;
  title: string;
  problem: string | null;
}

export interface Tally {
  tally: number;
  samples: number;
  done: number;
  finished: boolean;
  error: string | null;
  distinct: number;
  groups: { ids: number[]; text: string; count: number; p: number }[];
  rest: { count: number; p: number };
}

export type WallEvent = { number: number } & (
  | { type: "model"; status: Status }
  | { type: "cleared" }
  | { type: "blank"; blank: boolean }
  | ({ type: "tally" } & Tally)
  | { type: "answer"; answer: number; head: AnswerHead; pace: Pace }
  | ({ type: "prefill"; answer: number } & Prefill)
  | ({ type: "probe" } & Probe)
  | ({ type: "storage" } & Storage)
  | ({ type: "conversation" } & ConversationOutline)
  | { type: "note"; note: Note }
  | { type: "note_deleted"; note: number }
  | { type: "noting"; source: number }
  | { type: "noted"; source: number; trip: NoteTrip }
  | { type: "token"; answer: number; position: number; token: Token; timing: Timing }
  | { type: "pace" | "resume"; answer: number; pace: Pace }
  | { type: "end"; answer: number; ending: Ending; summary: Summary }
);

export interface StageReport {
  name: string;
  kept: number;
  acted: boolean;
  changed_favourite: boolean;
  skipped?: string;
  value?: number;
}

export interface Charge {
  stage: string;
  amount: number;
  count: number;
  begin: number;
  end: number;
  lead_in: string;
  text: string;
}

export interface InspectedGuess extends NamedToken {
  p: number;
  p_after: number;
  rank: number;
  p_by_stage: number[];
  cut_by: string | null;
  charges: Charge[];
  spelling?: string[];
}

export interface Dice {
  roll: number;
  pick_start: number;
  pick_end: number;
  segments: (NamedToken & { p: number })[];
}

export interface Inspection {
  position: number;
  vocabulary: number;
  as_written: boolean;
  matches_stored: boolean;
  written: number;
  pick: number;
  stages: StageReport[];
  guesses: InspectedGuess[];
  found: InspectedGuess[];
  rest: { count: number; kept: number; p: number; p_after: number };
  dice: Dice | null;
}

export interface PartialInspection {
  written: number;
  blind_from: string | null;
  stages: { name: string; kept: Range; skipped: string }[];
  guesses: (NamedToken & { p: number; p_after: Range; cut_by: string | null })[];
  rest: { p: number };
}

export interface ExploredNode extends NamedToken {
  parent: number | null;
  p: number;
  p_path: number;
  ends: boolean;
}

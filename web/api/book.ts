// The book, the whiteboard and the probe. docs/api.md describes each field.
import { call, type Question } from "./client";

export type PartKind =
  | "system"
  | "character"
  | "persona"
  | "lore"
  | "memories"
  | "examples"
  | "greeting"
  | "history"
  | "whiteboard"
  | "message"
  | "post_history"
  | "prefill"
  | "template";

export interface PartSetup {
  text: string;
  permanent: boolean;
  late: boolean;
}

export interface Play {
  character: string | null;
  lorebooks: string[];
  prompts: string | null;
  user: string;
  greeting: number;
  lore_budget: number | null;
  scan_depth: number;
  whole_words: boolean;
}

export interface Setup {
  play?: Play | null;
  /** Only as an answer gives it back. */
  inserts?: unknown[] | undefined;
  parts: Record<PartKind, PartSetup>;
  context: number | null;
  answer_room: number | null;
  take_notes: boolean;
  send_notes: boolean;
  notes_budget: number;
}

export interface PartDefinition {
  kind: PartKind;
  label: string;
  means: string;
  written: boolean;
  optional: boolean;
  movable: boolean;
}

export interface BookTable {
  parts: PartDefinition[];
  defaults: Setup;
  play: Play;
  context: { min: number; max: number };
}

export interface CountedPart {
  kind: PartKind;
  text: string;
  tokens: number;
  permanent: boolean;
  dropped: boolean;
  next: boolean;
  role?: "system" | "user" | "assistant";
  label?: string;
  why?: string;
  depth?: number | null;
  message?: number;
}

export interface Count {
  prompt: string;
  tokens: number;
  parts: CountedPart[];
  context: number;
  answer_room: number;
  free: number;
  dropped_messages: number;
  dropped_tokens: number;
  notes: number[];
  notes_budget: number;
  merged: string | null;
  problem: string | null;
  prompt_ids?: number[];
  token_texts?: string[];
  token_kinds?: PartKind[];
}

export interface CountQuery extends Question {
  dials: { max_tokens: unknown };
  with_tokens: boolean;
}

export interface Note {
  id: number;
  source: number | null;
  text: string;
  basis: "none" | "answer" | "question" | "hand";
  flagged: boolean;
  evidence: string;
  pinned: boolean;
  off: boolean;
}

export interface NoteTrip {
  sent: number;
  cached: number | null;
  written: number;
  total_ms: number;
  text: string;
  error: string | null;
}

export interface ProbePoint {
  length: number;
  tokens: number;
  depth: number | null;
  p: number | null;
  favourite: string;
}

export interface Probe {
  probe: number;
  fact: string;
  word: string;
  longest: number;
  points: ProbePoint[];
  progress: number;
  finished: boolean;
  error: string | null;
}

export const bookApi = {
  table: (): Promise<BookTable> => call("book"),
  count: (query: CountQuery): Promise<Count> => call("book", query),
  sent: (answer: number, with_tokens: boolean): Promise<Count> => call(`answers/${answer}/book`, { with_tokens }),

  takeNotes: (answer: number): Promise<unknown> => call(`answers/${answer}/notes`, {}),
  addNote: (text: string): Promise<unknown> => call("notes", { text }),
  changeNote: (id: number, change: Partial<Pick<Note, "text" | "pinned" | "off">>): Promise<unknown> =>
    call(`notes/${id}`, change),
  deleteNote: (id: number): Promise<unknown> => call(`notes/${id}/delete`, {}),

  probe: (fact: string, longest: number): Promise<unknown> => call("probe", { fact, longest }),
  stopProbe: (): Promise<unknown> => call("probe/stop", {}),
};

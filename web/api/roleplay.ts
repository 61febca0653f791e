// Imported files, personas, diagnosis and the user's own client. docs/api.md describes each field.
import { call, download, type Question, upload } from "./client";
import type { Dials } from "./types";

interface FileHead {
  id: string;
  name: string;
  /** Empty for one that comes with the program. */
  file_name: string;
  used: string[];
  unused: string[];
  problem?: string;
}

export interface Character extends FileHead {
  kind: "character";
  portrait: boolean;
  called: string;
  about: string;
  greetings: number;
  entries: number;
  cost?: { permanent: number; temporary: number };
}

export interface LoreFile extends FileHead {
  kind: "lorebook";
  entries: number;
}

export interface PresetFile extends FileHead {
  kind: "preset";
  dials: Dials;
  context: number | null;
  has_prompts: boolean;
}

export interface ChatFile extends FileHead {
  kind: "chat";
  conversation: number;
}

export type ImportedFile = Character | LoreFile | PresetFile | ChatFile;

export interface Collection {
  files: ImportedFile[];
  personas: Record<string, string>;
  problem: string | null;
}

export interface Evidence {
  answer: number;
  position: number | null;
  lead_in: string;
  written: string;
  text: string;
  p: number | null;
  p_after: number | null;
}

export interface Findings {
  tokens: number;
  median_survivors: number | null;
  dials: { name: string; tokens: number; moved: number }[];
  findings: { kind: string; stage: string | null; count: number; says: string; examples: Evidence[] }[];
}

export interface Diagnosis {
  answers: number;
  tokens: number;
  scored_by: string;
  other_writers: string[];
  skipped_cfg: boolean;
  settings: Findings[];
  phrases: { text: string; count: number; answers: number[] }[];
}

export const roleplayApi = {
  list: (): Promise<Collection> => call("imports"),
  importFile: (file: File): Promise<ImportedFile> => upload(`imports?name=${encodeURIComponent(file.name)}`, file),
  original: ({ id, file_name }: ImportedFile): Promise<void> =>
    download(file_name || `${id}.json`, "imports/original", { id }),
  remove: (id: string): Promise<unknown> => call("imports/delete", { id }),
  portrait: (id: string): string => `/api/imports/portrait?id=${encodeURIComponent(id)}`,

  savePersona: (name: string, text: string): Promise<unknown> => call("personas", { name, text }),
  deletePersona: (name: string): Promise<unknown> => call("personas/delete", { name }),

  diagnose: (answer: number, settings: (Dials | null)[], { system, thinking, book }: Question): Promise<Diagnosis> =>
    call(`answers/${answer}/diagnose`, { settings, system, thinking, book }),

  client: (): Promise<{ url: string; key: string }> => call("client"),
  renewKey: (): Promise<unknown> => call("client/renew", {}),
};

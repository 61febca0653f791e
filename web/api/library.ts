// Stored conversations. docs/api.md describes each field.
import { call, download, upload } from "./client";
import type { ConversationOutline, WholeAnswer } from "./types";

export interface Listing {
  id: number;
  title: string;
  changed_ms: number;
  answers: number;
  match: { answer: number; text: string } | null;
}

export const libraryApi = {
  search: (search: string): Promise<{ conversations: Listing[] }> => call("conversations/search", { search }),
  outline: (id: number): Promise<ConversationOutline> => call(`conversations/${id}`),
  answer: (id: number, answer: number): Promise<WholeAnswer> => call(`conversations/${id}/answers/${answer}`),

  open: (id: number): Promise<{ newest: number | null }> => call(`conversations/${id}/open`, {}),
  rename: (id: number, title: string): Promise<unknown> => call(`conversations/${id}/rename`, { title }),
  remove: (id: number): Promise<unknown> => call(`conversations/${id}/delete`, {}),
  saveAgain: (): Promise<unknown> => call("save", {}),

  importFile: (file: Blob): Promise<unknown> => upload("conversations/import", file),
  /** With no id, the one on the wall. */
  exportJson: (title: string, id?: number): Promise<void> =>
    download(`${title}.json`, id === undefined ? "export" : `conversations/${id}/export`),
  exportChat: (title: string, id: number): Promise<void> =>
    download(`${title}.jsonl`, `conversations/${id}/sillytavern`, {}),
  exportHtml: (title: string, id: number, plan: { answer?: number; alone?: boolean } = {}): Promise<void> =>
    download(`${title}.html`, `conversations/${id}/handout`, plan),
};

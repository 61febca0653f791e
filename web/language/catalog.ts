/** One language's words, as scripts/languages.ts makes them from its .po file. */
export interface Catalog {
  /** By Lingui's id. */
  page: Record<string, string>;
  /** What the server and the lessons say. The server's sentences also have codes. */
  sentences: [english: string, translated: string, ...codes: string[]][];
  /** What the lessons' English prompts mean. */
  prompts: Record<string, string>;
}

import type { Rerun } from "../api/findings";

/** What a view tells about its result. */
export interface Described {
  title: string;
  /** The question or the text that the result is about. */
  subject: string;
  /** Unset, it is the sentence that the view opens with. */
  sentence?: string;
  /** The model, its precision, its edits and the seed. */
  caption: string;
  figures?: number[];
  rerun?: Rerun;
}

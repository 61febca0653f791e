// The room. docs/api.md describes each field.
import { call } from "./client";

export interface Vote {
  number: number;
  answer: number;
  position: number;
  revealed: boolean;
  voters: number;
  /** Only the text is known until they are revealed. */
  options: { text: string; id?: number; p?: number; votes?: number }[];
}

export interface RoomState {
  link: string | null;
  viewers: number;
  vote: Vote | null;
  questions: { id: number; text: string }[];
}

export const roomApi = {
  state: (): Promise<RoomState> => call("room"),
  blank: (blank: boolean): Promise<unknown> => call("room/blank", { blank }),
  show: (answer: number): Promise<unknown> => call("room/show", { answer }),
  revoke: (): Promise<unknown> => call("room/revoke", {}),
  openVote: (answer: number): Promise<unknown> => call("room/vote", { answer }),
  revealVote: (): Promise<unknown> => call("room/vote/reveal", {}),
  closeVote: (): Promise<unknown> => call("room/vote/close", {}),
  dismiss: (id: number | null): Promise<unknown> => call("room/questions/dismiss", { id }),

  vote: (number: number, option: number): Promise<unknown> => call("audience/vote", { number, option }),
  sendQuestion: (text: string): Promise<unknown> => call("audience/questions", { text }),
};

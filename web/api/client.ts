import type { Setup } from "./book";
import type {
  Dials,
  DialTable,
  ExploredNode,
  Inspection,
  Leash,
  NamedToken,
  Pace,
  PartialInspection,
  Preset,
  WholeAnswer,
} from "./types";

/** One token of one answer. */
export interface Place {
  answer: number;
  position: number;
}

export interface Settings extends Pace {
  dials: Dials;
  seed: number | null;
  leash: Leash;
}

export interface Question {
  question: string;
  parent: number | null;
  system: string | null;
  thinking: boolean;
  book: Partial<Setup>;
}

/** What a branch starts with. */
export interface Turn {
  tokens?: number[];
  text?: string;
  ends?: boolean;
  goes_on?: boolean;
}

export interface PresetList {
  presets: Preset[];
  problem: string | null;
}

/** With a body it is a POST. Throws the server's own message if it refuses. */
async function send(path: string, body?: string | Blob): Promise<Response> {
  const response = await fetch(`/api/${path}`, body === undefined ? {} : { method: "POST", body }).catch(() => {
    throw new Error("The wall cannot reach seeit. Is it still running?");
  });
  if (!response.ok) throw new Error(((await response.json()) as { error: string }).error);
  return response;
}

export async function call<Reply = unknown>(path: string, body?: object): Promise<Reply> {
  return (await (await send(path, body && JSON.stringify(body))).json()) as Reply;
}

export async function upload<Reply = unknown>(path: string, file: Blob): Promise<Reply> {
  return (await (await send(path, file)).json()) as Reply;
}

/** Fetched rather than linked to, so that a refusal shows as a message and is not saved as the file. */
export async function download(name: string, path: string, body?: object): Promise<void> {
  const response = await send(path, body && JSON.stringify(body));
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await response.blob()),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function callAt<Reply>({ answer, position }: Place, verb: string, body: object): Promise<Reply> {
  return call(`answers/${answer}/${verb}`, { position, ...body });
}

export const api = {
  dialTable: (): Promise<DialTable> => call("dials"),
  retryLoading: (): Promise<unknown> => call("model/retry", {}),
  clear: (): Promise<unknown> => call("clear", {}),
  tokens: (query: { search?: string; ids?: number[] }): Promise<{ tokens: NamedToken[] }> => call("tokens", query),

  presets: (): Promise<PresetList> => call("presets"),
  savePreset: (name: string, dials: Dials): Promise<unknown> => call("presets", { name, dials }),
  deletePreset: (name: string): Promise<unknown> => call("presets/delete", { name }),

  leash: (): Promise<{ leash: Leash; usual: Leash }> => call("leash"),
  saveLeash: (leash: Leash): Promise<unknown> => call("leash", leash),

  answer: (id: number): Promise<WholeAnswer> => call(`answers/${id}`),
  repeat: (id: number, pace: Pace): Promise<unknown> => call(`answers/${id}/repeat`, pace),
  ask: (question: Question & { text?: string }, settings: Settings): Promise<{ id: number }> =>
    call("answers", { ...question, ...settings }),
  stop: (id: number): Promise<unknown> => call(`answers/${id}/stop`, {}),
  step: (id: number): Promise<unknown> => call(`answers/${id}/step`, {}),
  setPace: (id: number, pace: Pace): Promise<unknown> => call(`answers/${id}/pace`, pace),
  resume: (id: number, pace: Pace): Promise<unknown> => call(`answers/${id}/continue`, pace),

  branch: (place: Place, turn: Turn, settings: Settings): Promise<{ id: number }> =>
    callAt(place, "branch", { ...turn, ...settings }),
  inspect: (place: Place, dials: Dials | null, search: string): Promise<Inspection> =>
    callAt(place, "inspect", { dials, search }),
  inspectPartly: (place: Place, dials: Dials | null): Promise<PartialInspection> => callAt(place, "inspect", { dials }),
  explore: (place: Place, rounds: number): Promise<{ nodes: ExploredNode[] }> => callAt(place, "explore", { rounds }),
  tally: (place: Place, dials: Dials | null, tokens: number): Promise<{ tally: number }> =>
    callAt(place, "tally", { dials, tokens }),
  stopTally: (): Promise<unknown> => call("tally/stop", {}),
};

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

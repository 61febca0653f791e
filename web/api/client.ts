// Asking, steering and inspecting answers, and the dials.
import { at, client, type Read, read, reply, type Schemas } from "./transport";
import type { Dials, Inspection, Leash, Pace, PartialInspection, WholeAnswer } from "./types";

export type AskRequest = Schemas["AskRequest"];
export type BranchRequest = Schemas["BranchRequest"];
export type RepeatRequest = Schemas["RepeatRequest"];
export type PresetList = Schemas["PresetList"];
/** One token of one answer. */
export type Place = Schemas["Fork"];
/** What a branch starts with. */
export type Turn = Pick<BranchRequest, "tokens" | "text" | "ends" | "goes_on">;

type FunnelOptions = Omit<Schemas["InspectRequest"], "position">;

function funnel({ answer, position }: Place, options: FunnelOptions): Read<unknown> {
  return read("post", "/api/answers/{answer}/inspect", { ...at({ answer }), body: { position, ...options } });
}

export const api = {
  dialTable: () => read("get", "/api/dials"),
  retryLoading: () => reply(client.POST("/api/model/retry")),
  clear: () => reply(client.POST("/api/clear")),
  tokens: (body: Schemas["TokenSearchRequest"]) => read("post", "/api/tokens", { body }),

  presets: () => read("get", "/api/presets"),
  savePreset: (name: string, dials: Dials) => reply(client.POST("/api/presets", { body: { name, dials } })),
  exportPreset: (dials: Dials, base: string | null) =>
    reply(client.POST("/api/presets/export", { body: { dials, base } })),
  deletePreset: (name: string) => reply(client.POST("/api/presets/delete", { body: { name } })),

  leash: () => read("get", "/api/leash"),
  saveLeash: (body: Leash) => reply(client.POST("/api/leash", { body })),

  // The client's types drop a field that is only ever null, as the `stop` of a running answer is.
  answer: (answer: number) => read("get", "/api/answers/{answer}", at({ answer })) as Read<WholeAnswer>,
  ask: (request: AskRequest) => reply(client.POST("/api/answers", { body: request })),
  repeat: (answer: number, body: RepeatRequest) =>
    reply(client.POST("/api/answers/{answer}/repeat", { ...at({ answer }), body })),
  branch: ({ answer, position }: Place, request: Omit<BranchRequest, "position">) =>
    reply(client.POST("/api/answers/{answer}/branch", { ...at({ answer }), body: { position, ...request } })),
  show: (answer: number, onward = false) => reply(client.POST("/api/show", { body: { answer, onward } })),

  stop: (answer: number) => reply(client.POST("/api/answers/{answer}/stop", at({ answer }))),
  step: (answer: number) => reply(client.POST("/api/answers/{answer}/step", at({ answer }))),
  setPace: (answer: number, body: Pace) =>
    reply(client.POST("/api/answers/{answer}/pace", { ...at({ answer }), body })),
  resume: (answer: number, body: Pace) =>
    reply(client.POST("/api/answers/{answer}/continue", { ...at({ answer }), body })),

  // The engine's abilities decide which kind of funnel comes back, so the caller knows.
  inspect: (place: Place, options: FunnelOptions) => funnel(place, { ...options, whole: true }) as Read<Inspection>,
  inspectPartly: (place: Place, dials: Dials | null) => funnel(place, { dials }) as Read<PartialInspection>,
  explore: ({ answer, position }: Place, rounds: number) =>
    read("post", "/api/answers/{answer}/explore", { ...at({ answer }), body: { position, rounds } }),
  choices: ({ answer, position }: Place) =>
    read("post", "/api/answers/{answer}/choices", { ...at({ answer }), body: { position } }),
  tally: ({ answer, position }: Place, dials: Dials | null, tokens: number, seed: number) =>
    reply(client.POST("/api/answers/{answer}/tally", { ...at({ answer }), body: { position, dials, tokens, seed } })),
  stopTally: () => reply(client.POST("/api/tally/stop")),
};

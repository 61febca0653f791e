// The room, from the presenter's side and from a phone's.
import { client, read, reply, type Schemas } from "./transport";

export type Vote = Schemas["Vote"];
export type RoomState = Schemas["Room"];
export type Offer = Schemas["OfferEvent"]["offer"];
export type Ballot = Schemas["Ballot"];
export type AudienceEvent = Schemas["AudienceEvent"];
export type AudienceAside = Schemas["AudienceAside"];
export type PackedToken = Schemas["PackedToken"];

export const roomApi = {
  state: () => read("get", "/api/room"),
  blank: (blank: boolean) => reply(client.POST("/api/room/blank", { body: { blank } })),
  show: (answer: number) => reply(client.POST("/api/room/show", { body: { answer } })),
  say: (text: string, markdown: boolean, compared: number[]) =>
    reply(client.POST("/api/room/say", { body: { text, markdown, compared } })),
  offer: (offered: boolean) => reply(client.POST("/api/room/offer", { body: { offered } })),
  revoke: () => reply(client.POST("/api/room/revoke")),
  openVote: (answer: number) => reply(client.POST("/api/room/vote", { body: { answer } })),
  revealVote: () => reply(client.POST("/api/room/vote/reveal")),
  closeVote: () => reply(client.POST("/api/room/vote/close")),
  dismiss: (id: number | null) => reply(client.POST("/api/room/questions/dismiss", { body: { id } })),

  myVote: () => read("get", "/api/audience/vote"),
  vote: (number: number, option: number) => reply(client.POST("/api/audience/vote", { body: { number, option } })),
  sendQuestion: (text: string) => reply(client.POST("/api/audience/questions", { body: { text } })),
};

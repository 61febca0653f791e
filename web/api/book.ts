// The book, the whiteboard and the probe.
import { at, client, read, reply, type Schemas } from "./transport";

export type PartKind = Schemas["PartKind"];
export type PartSetup = Schemas["PartSetup"];
export type Play = Schemas["Play"];
export type Setup = Schemas["Book"];
export type PartDefinition = Schemas["PartDefinition"];
export type BookTable = Schemas["BookTable"];
export type CountedPart = Schemas["Part"];
export type Count = Schemas["Count"];
export type CountQuery = Schemas["CountRequest"];
export type Note = Schemas["Note"];
export type NoteTrip = Schemas["NoteTrip"];
export type ProbePoint = Schemas["ProbePoint"];
export type Probe = Schemas["ProbeEvent"];

export const bookApi = {
  table: () => read("get", "/api/book"),
  count: (body: CountQuery) => read("post", "/api/book", { body }),
  sent: (answer: number, with_tokens: boolean) =>
    read("post", "/api/answers/{answer}/book", { ...at({ answer }), body: { with_tokens } }),

  takeNotes: (answer: number) => reply(client.POST("/api/answers/{answer}/notes", at({ answer }))),
  addNote: (text: string) => reply(client.POST("/api/notes", { body: { text } })),
  changeNote: (note: number, body: Schemas["NoteChangeRequest"]) =>
    reply(client.POST("/api/notes/{note}", { ...at({ note }), body })),
  deleteNote: (note: number) => reply(client.POST("/api/notes/{note}/delete", at({ note }))),

  probe: (fact: string, longest: number) => reply(client.POST("/api/probe", { body: { fact, longest } })),
  stopProbe: () => reply(client.POST("/api/probe/stop")),
};

// Imported files, personas, diagnosis and the user's own client.
import { at, client, download, fileBody, read, reply, type Schemas } from "./transport";

export type Character = Schemas["CharacterFile"];
export type LoreFile = Schemas["LoreFile"];
export type PresetFile = Schemas["PresetFile"];
export type ChatFile = Schemas["ChatFile"];
export type ImportedFile = Schemas["ImportedFile"];
export type ImportResult = Schemas["ImportResult"];
export type Collection = Schemas["ImportList"];
export type DiagnoseRequest = Schemas["DiagnoseRequest"];
export type Evidence = Schemas["Evidence"];
export type Findings = Schemas["Findings"];
export type Diagnosis = Schemas["Diagnosis"];

export const roleplayApi = {
  list: () => read("get", "/api/imports"),
  importFile: (file: File) =>
    reply(client.POST("/api/imports", { params: { query: { name: file.name } }, ...fileBody(file) })),
  original: ({ id, file_name }: ImportedFile) =>
    download(file_name || `${id}.json`, client.POST("/api/imports/original", { body: { id }, parseAs: "blob" })),
  remove: (id: string) => reply(client.POST("/api/imports/delete", { body: { id } })),
  portrait: (id: string) => read("get", "/api/imports/portrait", { params: { query: { id } }, parseAs: "blob" }),

  savePersona: (name: string, text: string) => reply(client.POST("/api/personas", { body: { name, text } })),
  deletePersona: (name: string) => reply(client.POST("/api/personas/delete", { body: { name } })),

  diagnose: (answer: number, body: DiagnoseRequest) =>
    reply(client.POST("/api/answers/{answer}/diagnose", { ...at({ answer }), body })),

  client: () => read("get", "/api/client"),
  renewKey: () => reply(client.POST("/api/client/renew")),
};

// The table of cases by versions.
import { client, fileBody, read, reply, type Schemas } from "./transport";

export type CaseTable = Schemas["CaseTable"];
export type CaseRow = Schemas["CaseRow"];
export type CaseResult = Schemas["CaseResult"];
export type CaseVersion = Schemas["CaseVersion"];
export type CasesAdded = Schemas["CasesAdded"];

export const casesApi = {
  table: () => read("get", "/api/cases"),
  change: (body: Schemas["CasesChange"]) => reply(client.POST("/api/cases", { body })),
  /** With no name, the text is taken as pasted cells. */
  add: (file: Blob, name = "") =>
    reply(client.POST("/api/cases/import", { params: { query: { name } }, ...fileBody(file) })),
  addVersion: (body: Schemas["CaseVersionRequest"]) => reply(client.POST("/api/cases/versions", { body })),
  run: () => reply(client.POST("/api/cases/run")),
  stop: () => reply(client.POST("/api/cases/stop")),
};

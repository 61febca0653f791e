// The findings that the user keeps, and the report that they make.
import { at, client, read, reply, type Schemas } from "./transport";

export type Finding = Schemas["SavedFinding"];
export type NewFinding = Schemas["NewFinding"];
export type Rerun = Schemas["Rerun"];
export type Report = Schemas["Report"];

export const findingsApi = {
  /** Those of the lesson in play, or else of the open conversation. */
  inHand: () => read("get", "/api/findings"),
  of: (conversation: number) => read("get", "/api/conversations/{conversation}/findings", at({ conversation })),
  add: (finding: NewFinding, title: string | null = null) =>
    reply(client.POST("/api/findings", { body: { finding, title } })),
  change: (finding: number, body: Schemas["FindingChange"]) =>
    reply(client.POST("/api/findings/{finding}", { ...at({ finding }), body })),
  remove: (finding: number) => reply(client.POST("/api/findings/{finding}/delete", at({ finding }))),
  page: (conversation: number, body: Schemas["ReportRequest"]) =>
    reply(client.POST("/api/conversations/{conversation}/report", { ...at({ conversation }), body, parseAs: "text" })),
};

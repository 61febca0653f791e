// Reaching inside the model: which parts made a token likely, and edits to those parts.
import type { Place } from "./client";
import { at, client, download, fileBody, read, reply, type Schemas } from "./transport";
import type { Selected } from "./why";

export type Where = Schemas["Where"];
export type PartEffect = Schemas["PartEffect"];
export type Patching = Schemas["Patching"];
export type StudyProgress = Schemas["StudyEvent"];
export type Steer = Schemas["Steer"];
export type ModelEdits = Pick<Schemas["ModelEdits"], "off" | "steer">;
export type Vector = Schemas["Vector"];
export type VectorList = Schemas["VectorList"];
export type RoutedToken = Schemas["RoutedToken"];
export type PatchSource = Pick<Schemas["PatchingInAnswerRequest"], "from" | "from_answer" | "heads_at">;

export const insideApi = {
  where: ({ answer, ...body }: Selected, tag: string) =>
    read("post", "/api/answers/{answer}/where", { ...at({ answer }), body: { ...body, tag } }),
  patch: ({ answer, ...body }: Selected, source: PatchSource, tag: string) =>
    read("post", "/api/answers/{answer}/patch", { ...at({ answer }), body: { ...body, ...source, tag } }),
  pushes: ({ answer, position }: Place, part: string) =>
    read("post", "/api/answers/{answer}/pushes", { ...at({ answer }), body: { position, part } }),
  lensGrid: ({ answer, position }: Place, follow: string, positions: number) =>
    read("post", "/api/answers/{answer}/lens/grid", { ...at({ answer }), body: { position, follow, positions } }),
  experts: ({ answer, position }: Place) =>
    read("post", "/api/answers/{answer}/experts", { ...at({ answer }), body: { position } }),
  contrast: (body: Schemas["RoutingContrastRequest"]) => read("post", "/api/experts/contrast", { body }),
  edited: ({ answer, position }: Place, edits: ModelEdits, writes: boolean) =>
    read("post", "/api/answers/{answer}/edited", { ...at({ answer }), body: { position, edits, writes } }),

  vectors: () => read("get", "/api/vectors"),
  makeVector: (body: Schemas["VectorRequest"], signal?: AbortSignal) =>
    reply(client.POST("/api/vectors", { body, signal: signal ?? null })),
  importVector: (file: File) =>
    reply(client.POST("/api/vectors/import", { params: { query: { name: file.name } }, ...fileBody(file) })),
  exportVector: ({ id, name }: Vector) =>
    download(`${name}.gguf`, client.POST("/api/vectors/export", { body: { id }, parseAs: "blob" })),
  deleteVector: (id: string) => reply(client.POST("/api/vectors/delete", { body: { id } })),
};

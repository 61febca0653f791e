// Listing and switching models.
import { client, read, reply, type Schemas } from "./transport";

export type ListedModel = Schemas["ListedModel"];
export type ModelSource = Schemas["SwitchRequest"];
export type ModelFacts = Schemas["ModelFacts"];
export type Comparison = Schemas["CompareEvent"];

export const modelsApi = {
  status: () => reply(client.GET("/api/model")),
  list: () => read("get", "/api/models"),
  describe: (name: string) => read("post", "/api/models/describe", { body: { name } }),
  switchTo: (body: ModelSource) => reply(client.POST("/api/model", { body })),
  cancel: () => reply(client.POST("/api/model/cancel")),
  use: (body: Schemas["UseModelRequest"]) => reply(client.POST("/api/model/use", { body })),
  compare: (body: Schemas["CompareRequest"]) => reply(client.POST("/api/compare", { body })),
  stopComparing: () => reply(client.POST("/api/compare/stop")),
};

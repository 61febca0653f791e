// Listing and switching models.
import { client, read, reply, type Schemas } from "./transport";

export type ListedModel = Schemas["ListedModel"];
export type ModelSource = Schemas["SwitchRequest"];
export type ModelFacts = Schemas["ModelFacts"];

export const modelsApi = {
  status: () => reply(client.GET("/api/model")),
  list: () => read("get", "/api/models"),
  describe: (name: string) => read("post", "/api/models/describe", { body: { name } }),
  switchTo: (body: ModelSource) => reply(client.POST("/api/model", { body })),
  cancel: () => reply(client.POST("/api/model/cancel")),
};

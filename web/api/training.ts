// Lab 6.
import { client, read, reply, type Schemas } from "./transport";

export type TrainRequest = Schemas["TrainRequest"];
export type TrainView = Schemas["TrainView"];

export const trainingApi = {
  look: (body: TrainRequest) => read("post", "/api/labs/train", { body }),
  save: (body: TrainRequest) => reply(client.POST("/api/labs/train/save", { body })),
};

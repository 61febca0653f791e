// The loaded model's own numbers.
import { client, reply, type Schemas } from "./transport";

export type Tensor = Schemas["Tensor"];

export const weightsApi = {
  list: () => reply(client.GET("/api/weights")),
  patch: (name: string) => reply(client.POST("/api/weights/patch", { body: { name } })),
  neighbours: (id: number) => reply(client.POST("/api/weights/neighbours", { body: { id } })),
  map: (words: string[]) => reply(client.POST("/api/weights/map", { body: { words } })),
};

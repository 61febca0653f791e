// The loaded model's own numbers.
import { read, type Schemas } from "./transport";

export type Tensor = Schemas["Tensor"];

export const weightsApi = {
  list: () => read("get", "/api/weights"),
  patch: (name: string) => read("post", "/api/weights/patch", { body: { name } }),
  neighbours: (id: number) => read("post", "/api/weights/neighbours", { body: { id } }),
  map: (words: string[]) => read("post", "/api/weights/map", { body: { words } }),
};

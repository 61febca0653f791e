// The open conversation's set-up.
import { client, reply, type Schemas } from "./transport";

export type SetupState = Schemas["SetupState"];
export type SetupRequest = Schemas["SetupRequest"];
export type MissingFile = Schemas["MissingFile"];

export const setupApi = {
  get: () => reply(client.GET("/api/setup")),
  change: (body: SetupRequest) => reply(client.POST("/api/setup", { body })),
};

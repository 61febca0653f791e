// Listing and switching models. docs/api.md describes each field.
import { call } from "./client";
import type { Status } from "./types";

export interface ListedModel {
  name: string;
  where: "local" | "download" | "served";
}

export interface ModelFacts {
  weights: number | null;
  vocabulary: number | null;
  context: number | null;
  memory: number | null;
  problem: string | null;
}

export const modelsApi = {
  status: (): Promise<Status> => call("model"),
  list: (): Promise<{ models: ListedModel[]; problem: string | null }> => call("models"),
  describe: (name: string): Promise<ModelFacts> => call("models/describe", { name }),
  switchTo: (source: { name: string; url?: string; api_key?: string }): Promise<unknown> => call("model", source),
  cancel: (): Promise<unknown> => call("model/cancel", {}),
};

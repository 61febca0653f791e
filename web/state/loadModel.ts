import { modelsApi } from "../api/models";
import type { Model, Status } from "../api/types";
import type { Precision } from "./precisions";
import { poll } from "./poll";
import { untilFeed } from "./server";

const isSettled = (status: Status): boolean =>
  status.state === "ready" ? !status.switching : status.state === "failed" || status.state === "off";

/** Switches to a model unless it is in use, and waits until it is ready. */
export async function loadModel(name: string, precision: Precision | null = null): Promise<Model> {
  const before = await poll(modelsApi.status, isSettled);
  if (before.state === "ready" && before.model.source === name) return before.model;
  await modelsApi.switchTo({ name, precision });
  const status = await poll(modelsApi.status, isSettled);
  if (status.state === "ready" && status.model.source === name) return status.model;
  throw new Error(("error" in status && status.error) || "Its loading was cancelled.");
}

/** As `loadModel`, and also waits until this tab has heard of the model. */
export async function switchModel(name: string): Promise<void> {
  await loadModel(name);
  await untilFeed(({ status }) => status.state === "ready" && status.model.source === name);
}

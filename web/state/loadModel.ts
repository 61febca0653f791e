import { modelsApi } from "../api/models";
import type { Precision } from "./precisions";
import { untilFeed } from "./server";

/** Switches to a model unless it is in use, and waits until it is ready. */
export async function loadModel(name: string, precision: Precision | null = null): Promise<void> {
  await modelsApi.use({ name, precision });
}

/** As `loadModel`, and also waits until this tab has heard of the model. */
export async function switchModel(name: string): Promise<void> {
  await loadModel(name);
  await untilFeed(({ status }) => status.state === "ready" && status.model.source === name);
}

// Each step runs on the model that it names, or else on the one that was in use when the lesson began.

import { switchModel } from "../state/loadModel";
import { currentModel, modelOf, useFeed } from "../state/server";
import { keep, recall } from "../device/storage";

// Every tab must know it, since any of them may end the lesson.
const HOME = "model before the lesson";

export const rememberOwnModel = (): void => keep("localStorage", HOME, currentModel().source);

/** With no name, it is the presenter's own. */
export async function borrowModel(name: string | undefined): Promise<void> {
  const wanted = name || recall("localStorage", HOME);
  if (wanted && wanted !== modelOf(useFeed.getState())?.source) await switchModel(wanted);
}

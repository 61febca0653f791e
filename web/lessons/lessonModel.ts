// A lesson may borrow other models. The presenter's own comes back when it ends.
import { loadModel } from "../models/loadModel";
import { keep, recall } from "../shared/storage";
import { currentModel, untilFeed } from "../state/server";

// Every tab must know it, since any of them may end the lesson.
const HOME = "model before the lesson";

async function switchTo(name: string): Promise<void> {
  await loadModel(name);
  await untilFeed(({ status }) => status.state === "ready" && status.model.source === name);
}

/** With no name, it is the presenter's own. */
export async function borrowModel(name: string | undefined): Promise<void> {
  const home = recall("localStorage", HOME);
  if (name) {
    if (!home) keep("localStorage", HOME, currentModel().source);
    await switchTo(name);
  } else if (home) {
    forgetOwnModel();
    await switchTo(home);
  }
}

export const forgetOwnModel = (): void => keep("localStorage", HOME, "");

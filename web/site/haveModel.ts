import { modelsApi } from "../api/models";
import { siteApi } from "../api/site";
import { untilFeed, useFeed } from "../state/server";
import { untilSetupKnown } from "../state/setup";

/** Loads the usual model, unless one is there or on its way, and waits until that has worked or failed. */
export async function haveModel(): Promise<void> {
  const { state } = await modelsApi.status();
  const before = useFeed.getState().status;
  const loads = state === "off" || state === "failed";
  if (loads) await siteApi.loadUsualModel();
  const { status } = await untilFeed(
    ({ status }) => status.state === "ready" || (status.state === "failed" && !(loads && status === before)),
  );
  if (status.state === "ready") await untilSetupKnown();
}

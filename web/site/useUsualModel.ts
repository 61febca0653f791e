import { bytes } from "../shared/format";
import { useFeed } from "../state/server";
import { useReply } from "../state/useReply";
import { siteApi, type UsualModel } from "../api/site";

/** The model that one click gets, with the words for that click. They are unset while there is none. */
export function useUsualModel(): UsualModel & { getIt?: string } {
  const { reply } = useReply(
    useFeed((feed) => feed.status.state),
    siteApi.usualModel,
  );
  if (!reply?.name) return reply ?? {};
  return { ...reply, getIt: reply.missing ? `Download the model (${bytes(reply.missing)})` : "Load the model" };
}

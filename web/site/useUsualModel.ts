import { t } from "@lingui/core/macro";
import { useEffect, useState } from "react";

import { bytes } from "../shared/format";
import { useFeed } from "../state/server";
import { useReply } from "../state/useReply";
import { siteApi, type UsualModel } from "../api/site";

const LOOK_AGAIN_MS = 3000;

/** The model that one click gets, with the words for that click. They are unset while there is none. */
export function useUsualModel(): UsualModel & { getIt?: string } {
  const [looks, setLooks] = useState(0);
  const state = useFeed((feed) => feed.status.state);
  const { reply, waiting } = useReply(`${state} ${looks}`, siteApi.usualModel);
  // The network may come back, or a presenter may begin an offer.
  const looksAgain = reply?.name === null && !waiting && state !== "ready";
  useEffect(() => {
    const timer = looksAgain ? setTimeout(() => setLooks(looks + 1), LOOK_AGAIN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [looksAgain, looks]);
  if (!reply?.name) return reply ?? {};
  return { ...reply, getIt: reply.missing ? t`Download the model (${bytes(reply.missing)})` : t`Load the model` };
}

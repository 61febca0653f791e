import { useEffect } from "react";

import { roomApi } from "../api/room";
import { useRoom } from "../state/room";
import { useFeed, useModel } from "../state/server";
import { useLesson } from "./player";
import { fillIn } from "./report";

/** Sends the phones what the step says, and nothing else of the lesson. */
export function useWordsOnPhones(): void {
  const shared = useRoom((room) => room.link !== null);
  const model = useModel();
  const inPlay = useFeed((feed) => Boolean(feed.lesson));
  const say = useLesson(({ playing }) => playing?.lesson.steps[playing.at]?.say);
  const markdown = useLesson(({ playing }) => Boolean(playing?.lesson.markdown));
  // After a reload the lesson is in play for a moment before this tab has read it.
  const text = say !== undefined ? fillIn(say, model) : inPlay ? undefined : "";
  useEffect(() => {
    // The talk goes on if the phones cannot be told.
    if (shared && text !== undefined) roomApi.say(text, markdown).catch(() => undefined);
  }, [shared, text, markdown]);
}
